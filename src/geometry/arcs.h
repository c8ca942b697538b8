/* Fitting what a ruler, a French curve or a compass would draw. */
#pragma once

#include "polyline.h"

/* A polynomial over a straight base, which runs from `from` to `to` along `way`. */
typedef struct
{
  InkVec middle, way;
  float from, to;
  /* From the constant term up. All are 0 in a straight one. */
  float terms[4];
  gboolean is_straight;
} InkArc;

/* Straight if it can be. FALSE if the points, which are in order and about a pixel apart, stray
 * from any gentle arc. */
gboolean ink_arc_fit (const InkVec *point, int count, InkArc *arc);
/* `along` lies between `from` and `to`. */
InkVec ink_arc_point (const InkArc *arc, float along);

typedef struct
{
  /* `major` and `minor` run from the centre to the ends of the axes. */
  InkVec centre, major, minor;
} InkEllipse;

/* FALSE if another conic fits the points better. They may be in any order. */
gboolean ink_ellipse_fit (const InkVec *point, int count, InkEllipse *ellipse);

/* `turn` is a unit vector, with x along the major axis. */
static inline InkVec
ink_ellipse_point (const InkEllipse *ellipse, InkVec turn)
{
  return ink_plus (ellipse->centre, ink_plus (ink_times (ellipse->major, turn.x),
                                              ink_times (ellipse->minor, turn.y)));
}

/* The inverse of that: its length is 0 at the centre, and 1 on the ellipse. */
static inline InkVec
ink_ellipse_place (const InkEllipse *ellipse, InkVec at)
{
  InkVec away = ink_minus (at, ellipse->centre);

  return (InkVec){ ink_dot (away, ellipse->major) / ink_dot (ellipse->major, ellipse->major),
                   ink_dot (away, ellipse->minor) / ink_dot (ellipse->minor, ellipse->minor) };
}
