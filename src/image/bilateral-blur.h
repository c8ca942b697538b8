/* Smoothing that keeps edges. */
#pragma once

#include "job.h"
#include "source.h"

#define INK_BILATERAL_MAX_RADIUS 64

typedef struct
{
  int radius;
  float sigma_space, sigma_range;
  gboolean fast;
  /* As in InkBilateralRows. */
  gboolean may_fuse;
} InkBilateralParams;

/* The filter's defaults, which are also what other filters denoise with. */
#define INK_BILATERAL_RADIUS 7
#define INK_BILATERAL_SIGMA_SPACE 10.0
#define INK_BILATERAL_SIGMA_RANGE 0.1

/* Smooths `rect` of pixels that reach twice the radius past it across, and the radius down. The
 * window is sampled at no more than `taps` places each way, which is odd. Outside the
 * source, the result's border repeats. */
InkPixels ink_bilateral_apply (const InkBilateralParams *params, int taps, InkJob *job,
                               const InkSource *source, const InkPixels *in, InkRect rect,
                               InkScratch *scratch);
/* Reads `rect` of the source, smoothed. */
InkPixels ink_bilateral_read (const InkBilateralParams *params, InkJob *job,
                              const InkSource *source, InkRect rect, InkScratch *scratch);
int ink_bilateral_halo (gconstpointer params);

/* Like ink_source_read(), after smoothing with the defaults if `denoise` is set. */
InkPixels ink_denoised_read (gboolean denoise, InkJob *job, const InkSource *source, InkRect rect,
                             InkScratch *scratch);
int ink_denoised_halo (gboolean denoise);
