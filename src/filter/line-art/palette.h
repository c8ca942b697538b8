/* A picture in a few colours, for statistics on which colours lie side by side. */
#pragma once

#include "job.h"

#define INK_MOST_COLORS 32

typedef float InkTone __attribute__ ((vector_size (16)));

typedef struct
{
  /* Each pixel's nearest colour. */
  guint8 *color;
  /* The log of how much more often two colours lie close together than chance would have it.
   * Those of one texture do; those of two objects do not. */
  float affinity[INK_MOST_COLORS][INK_MOST_COLORS];
} InkPalette;

/* `reach` is how far apart "close together" is. Free `color` with g_free(). */
void ink_palette_init (InkJob *job, InkPalette *palette, const InkTone *tones, int width,
                       int height, int colors, int reach);

static inline float
ink_tone_squared (InkTone tone)
{
  tone *= tone;
  return tone[0] + tone[1] + tone[2] + tone[3];
}
