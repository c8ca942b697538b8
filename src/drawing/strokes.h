/* Lines as a pen would draw them. */
#pragma once

#include "drawing.h"
#include "line-map.h"

typedef struct
{
  gsize end, host;
} InkJoint;

typedef struct
{
  InkPolylines set;
  /* For each point: first its pixel's weight in the map; to be drawn, its share of the width. */
  INK_LIST (float) weight;
  /* Ends that rest on a point of some stroke. */
  INK_LIST (InkJoint) joints;
  /* For each point, once the strokes are smoothed. */
  guint8 *is_corner;
  /* For each stroke: bit 0 if its start is a loose end, bit 1 if its last point is. */
  INK_LIST (guint8) loose;
} InkStrokes;

void ink_strokes_free (gpointer strokes);

/* Finds the corners and smooths between them, over about √passes points. Strokes from a map without
 * offsets have stairs. */
void ink_strokes_smooth (InkJob *job, InkStrokes *strokes, int passes, gboolean has_stairs);
/* Puts ends back on their hosts: a fill would leak through a joint that had come apart. */
void ink_strokes_rejoin (InkStrokes *strokes);
/* Takes the jumps out of the weights along each stroke. */
void ink_strokes_even_weights (InkStrokes *strokes);
/* Adds smoothed strokes as a layer of curves. */
void ink_strokes_trace (InkJob *job, const InkStrokes *strokes, InkPen pen, float tolerance,
                        InkDrawing *drawing);

/* The same, where the weights are widths: each stroke keeps its mean one. */
void ink_strokes_trace_widths (InkJob *job, const InkStrokes *strokes, InkPen pen, float tolerance,
                               InkDrawing *drawing);

void ink_strokes_add_dot (InkJob *job, InkStrokes *strokes, InkVec at, float weight);
/* A copy of the smoothed strokes that are of one kind. */
InkStrokes *ink_strokes_pick (InkJob *job, const InkStrokes *strokes, const guint8 *kinds,
                              int kind);
void ink_strokes_scale (InkStrokes *strokes, float factor);
/* Thins the strokes towards their loose ends, over that many points. */
void ink_strokes_taper (InkStrokes *strokes, float length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkStrokes, ink_strokes_free)
