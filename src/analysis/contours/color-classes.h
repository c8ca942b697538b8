/* A picture in a few colours, for statistics on which colours lie side by side. */
#pragma once

#include "job.h"

#define INK_MAX_COLOR_CLASSES 32

typedef struct
{
  /* Each pixel's nearest colour. */
  guint8 *color;
  /* The log of how much more often two colours lie close together than chance would have it.
   * Those of one texture do; those of two objects do not. */
  float affinity[INK_MAX_COLOR_CLASSES][INK_MAX_COLOR_CLASSES];
} InkColorClasses;

/* `reach` is how far apart "close together" is. Free `color` with g_free(). */
void ink_color_classes_init (InkJob *job, InkColorClasses *classes, const InkColor *tones,
                             int width, int height, int colors, int reach);
