/* Moving a coarse mask onto the picture's own edges. */
#pragma once

#include "grid.h"
#include "reduced.h"

/* Colours are counted in so many steps a channel. */
#define INK_COLOR_STEPS 10
#define INK_COLOR_BINS (INK_COLOR_STEPS * INK_COLOR_STEPS * INK_COLOR_STEPS)

static inline int
ink_color_bin (InkColor color)
{
  int bin = 0;

  for (int c = 0; c < 3; c++)
    bin = bin * INK_COLOR_STEPS + (int)(CLAMP (color[c], 0.0f, 0.999f) * INK_COLOR_STEPS);
  return bin;
}

/* The mask is as large as the picture, and is changed. Returns the fit of the guided filter (He,
 * Sun and Tang, 2010): red, green and blue times its first three channels, plus the fourth. The fit
 * is for the colours as they were before `picture` was pushed by `gain`. */
InkReduced *ink_matte (InkJob *job, const InkReduced *picture, float gain, const InkGrid *mask);

static inline float
ink_matte_value (InkColor fit, InkColor color)
{
  float value = fit[0] * color[0] + fit[1] * color[1] + fit[2] * color[2] + fit[3];

  /* A missing pixel has no colour to go by. */
  return value > 0.3f ? MIN (2.5f * (value - 0.3f), 1.0f) : 0;
}
