/* The straight line that passes nearest to some points. */
#pragma once

#include "polyline.h"

/* Sums over the points. */
typedef struct
{
  double count, x, y, xx, xy, yy;
} InkMoments;

typedef struct
{
  InkVec centre, way;
  /* The points' variance along the line and across it. */
  float along, across;
} InkAxis;

static inline void
ink_moments_add (InkMoments *sums, InkVec point)
{
  double x = point.x, y = point.y;

  *sums = (InkMoments){ sums->count + 1,  sums->x + x,      sums->y + y,
                        sums->xx + x * x, sums->xy + x * y, sums->yy + y * y };
}

static inline InkAxis
ink_moments_axis (InkMoments sums)
{
  double x = sums.x / sums.count, y = sums.y / sums.count, xx = sums.xx / sums.count - x * x,
         xy = sums.xy / sums.count - x * y, yy = sums.yy / sums.count - y * y,
         root = sqrt ((xx - yy) * (xx - yy) + 4 * xy * xy), larger = (xx + yy + root) / 2;
  InkVec way = xx > yy ? (InkVec){ (float)(larger - yy), (float)xy }
                       : (InkVec){ (float)xy, (float)(larger - xx) };

  return (InkAxis){ { (float)x, (float)y },
                    root > 1e-9 ? ink_unit (way) : (InkVec){ 0, 1 },
                    (float)larger,
                    (float)MAX (larger - root, 0) };
}

/* With a sign. */
static inline float
ink_axis_offset (InkAxis axis, InkVec point)
{
  return ink_cross (axis.way, ink_minus (point, axis.centre));
}

static inline InkVec
ink_axis_nearest (InkAxis axis, InkVec point)
{
  return ink_plus (axis.centre,
                   ink_times (axis.way, ink_dot (axis.way, ink_minus (point, axis.centre))));
}

/* Not finite if they are parallel. */
static inline InkVec
ink_axes_meet (InkAxis one, InkAxis other)
{
  return ink_plus (one.centre,
                   ink_times (one.way, ink_cross (ink_minus (other.centre, one.centre), other.way)
                                           / ink_cross (one.way, other.way)));
}
