/* Paths of cubic Bézier curves. */
#pragma once

#include "polyline.h"

/* A straight side has its handles on its anchors. */
typedef struct
{
  InkVec before, at, after;
} InkAnchor;

typedef struct
{
  INK_LIST (InkAnchor) anchors;
  InkSpans paths;
} InkCurves;

void ink_curves_clear (InkCurves *curves);
void ink_curves_append (InkJob *job, InkCurves *curves, const InkCurves *more);
void ink_curves_add_corner (InkJob *job, InkCurves *curves, InkVec at);
/* Makes a path of the anchors that were added since there were `first`. */
void ink_curves_end (InkJob *job, InkCurves *curves, gsize first, gboolean closed);
void ink_curves_move (InkCurves *curves, InkVec by);
void ink_curves_scale (InkCurves *curves, float factor);

/* Cuts the paths where they leave an area. */
typedef gboolean (*InkInsideFunc) (InkVec point, gpointer data);
void ink_curves_clip (InkJob *job, InkCurves *curves, InkInsideFunc is_inside, gpointer data);

/* The four control points of a path's side. */
void ink_curves_side (const InkCurves *curves, InkSpan path, int side, InkVec curve[4]);
/* Straight sides that stay within `tolerance` of the curves. */
InkPolylines ink_curves_flatten (InkJob *job, const InkCurves *curves, float tolerance);

/* De Casteljau's steps, each at its own t. The curve from a to b has the control points
 * (a, a, a), (a, a, b), (a, b, b) and (b, b, b). */
static inline InkVec
ink_curve_blossom (const InkVec curve[4], float r, float s, float t)
{
  InkVec a = ink_lerp (curve[0], curve[1], r), b = ink_lerp (curve[1], curve[2], r),
         c = ink_lerp (curve[2], curve[3], r);

  return ink_lerp (ink_lerp (a, b, s), ink_lerp (b, c, s), t);
}

static inline InkVec
ink_curve_at (const InkVec curve[4], float t)
{
  return ink_curve_blossom (curve, t, t, t);
}

static inline gboolean
ink_curve_is_straight (const InkVec curve[4])
{
  return ink_distance (curve[0], curve[1]) == 0 && ink_distance (curve[2], curve[3]) == 0;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkCurves, ink_curves_clear)
