/* Gaussian smoothing. */
#pragma once

#include "source.h"

#define INK_BLUR_MAX_SIGMA 50

typedef struct
{
  int radius;
  float taps[3 * INK_BLUR_MAX_SIGMA + 1];
} InkBlur;

InkBlur ink_blur_new (float sigma);
/* Smooths `rect` of a plane that reaches one radius past it. */
InkPlane ink_blur_apply (const InkBlur *blur, const InkPlane *plane, InkRect rect,
                         InkScratch *scratch);
InkPixels ink_blur_pixels (const InkBlur *blur, const InkPixels *pixels, InkRect rect,
                           InkScratch *scratch);
/* With four channels, even where all is opaque: smoothed alpha must round alike in every tile. */
InkPixels ink_blur_with_alpha (const InkBlur *blur, const InkPixels *pixels, InkRect rect,
                               InkScratch *scratch);

/* How far a step from 0 to 1 rises over the two pixels around its steepest one, once smoothed. */
float ink_blur_step_rise (const InkBlur *blur);
