#pragma once

#include "filter.h"

#define INK_BILATERAL_MOST_RADIUS 64

typedef struct
{
  int radius;
  float sigma_space, sigma_range;
} InkBilateralParams;

/* The filter's defaults, which are also what other filters denoise with. */
#define INK_BILATERAL_RADIUS 7
#define INK_BILATERAL_SIGMA_SPACE 10.0
#define INK_BILATERAL_SIGMA_RANGE 0.1

extern const InkFilter ink_bilateral;

/* Like ink_source_read(), from the smoothed picture. */
InkPixels ink_bilateral_read (const InkBilateralParams *params, const InkRun *run, InkRect rect,
                              InkScratch *scratch);
int ink_bilateral_halo (gconstpointer params);

/* The same with the defaults, or no smoothing at all. */
InkPixels ink_denoised_read (gboolean denoise, const InkRun *run, InkRect rect,
                             InkScratch *scratch);
int ink_denoised_halo (gboolean denoise);
