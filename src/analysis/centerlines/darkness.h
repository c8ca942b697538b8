/* How much darker than its paper each pixel of a scan or drawing is. */
#pragma once

#include "line-map.h"
#include "polyline.h"
#include "source.h"

/* A hard line is at least this dark. */
#define INK_HARD_STEP 40

typedef struct
{
  /* The usual slope of bare paper, in the darkness's weights. */
  float noise;
  /* The picture has hard lines of one pixel, so its darkness is not smoothed. */
  gboolean has_hairlines;
} InkPaper;

/* The weights run from 0 on paper to 255, however the paper is lit. Light strokes on a dark
 * ground, and strokes of any colour on a clear one, count as dark. */
InkLineMap *ink_darkness_new (InkJob *job, const InkSource *picture, gboolean omits_desk,
                              InkPaper *paper);

/* Between pixels; 0 outside the picture. */
static inline float
ink_darkness_at (const InkLineMap *darkness, InkVec at)
{
  if (!(at.x >= 0 && at.y >= 0 && at.x < (float)darkness->width && at.y < (float)darkness->height))
    return 0;

  int x = (int)(at.x + 0.5f), y = (int)(at.y + 0.5f);
  float u = at.x + 0.5f - (float)x, v = at.y + 0.5f - (float)y;
  const guint8 *upper = darkness->weight + ink_framed_index (darkness->stride, x - 1, y - 1),
               *lower = upper + darkness->stride;
  return (1 - v) * ((1 - u) * upper[0] + u * upper[1]) + v * ((1 - u) * lower[0] + u * lower[1]);
}

/* How far it is to where the ink is half as dark; NaN if that is more than `max`. */
float ink_darkness_reach (const InkLineMap *darkness, InkVec from, InkVec way, int max);
/* Moves `at` to the middle of the dot that it lies in, about `depth` deep. */
float ink_dot_width (const InkLineMap *darkness, InkVec *at, int depth);
