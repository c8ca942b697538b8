/* Exact questions about integer points, for coordinates within ±2^28. */
#pragma once

#include "job.h"

typedef struct
{
  int x, y;
} InkPoint;
typedef INK_LIST (InkPoint) InkPoints;

static inline gboolean
ink_same_point (InkPoint a, InkPoint b)
{
  return a.x == b.x && a.y == b.y;
}

/* Twice the triangle's area. Positive if it runs clockwise on the screen, where y points down. */
static inline gint64
ink_orientation (InkPoint a, InkPoint b, InkPoint c)
{
  return (gint64)(b.x - a.x) * (c.y - a.y) - (gint64)(b.y - a.y) * (c.x - a.x);
}

static inline gint64
ink_distance_squared (InkPoint a, InkPoint b)
{
  return (gint64)(b.x - a.x) * (b.x - a.x) + (gint64)(b.y - a.y) * (b.y - a.y);
}

/* Whether `p` lies strictly inside the circle through a triangle of positive orientation. */
static inline gboolean
ink_in_circle (InkPoint a, InkPoint b, InkPoint c, InkPoint p)
{
  return (__int128)ink_distance_squared (p, a) * ink_orientation (p, b, c)
             + (__int128)ink_distance_squared (p, b) * ink_orientation (p, c, a)
             + (__int128)ink_distance_squared (p, c) * ink_orientation (p, a, b)
         > 0;
}
