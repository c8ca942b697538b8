/* A filter's result as vectors: Bézier strokes, and perhaps filled triangles under them. */
#pragma once

#include "polyline.h"

/* A straight side has its handles on its anchors. */
typedef struct
{
  InkVec before, at, after;
} InkAnchor;

typedef struct
{
  InkVec corner[3];
  float rgba[4];
} InkFace;

typedef struct
{
  INK_LIST (InkAnchor) anchors;
  InkSpans strokes;
  INK_LIST (InkFace) faces;
  /* At width 0 the strokes are paths, but no part of the picture. */
  float width, rgba[4];
} InkDrawing;

void ink_drawing_clear (InkDrawing *drawing);
void ink_drawing_add_corner (InkJob *job, InkDrawing *drawing, InkVec at);
/* Makes a stroke of the anchors that were added since there were `first`. */
void ink_drawing_end_stroke (InkJob *job, InkDrawing *drawing, gsize first, gboolean closed);
void ink_drawing_move (InkDrawing *drawing, InkVec by);

/* Cuts the strokes where they leave an area, and drops the faces whose middle lies outside it. */
typedef gboolean (*InkInsideFunc) (InkVec point, gpointer data);
void ink_drawing_clip (InkJob *job, InkDrawing *drawing, InkInsideFunc is_inside, gpointer data);

/* The four control points of a stroke's side. */
void ink_drawing_curve (const InkDrawing *drawing, InkSpan stroke, int side, InkVec curve[4]);
InkVec ink_curve_at (const InkVec curve[4], float t);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkDrawing, ink_drawing_clear)
