/* Drawing strokes tile by tile. */
#pragma once

#include "bins.h"
#include "pen.h"
#include "strokes.h"

/* A few points of a stroke. `after` is the point that follows the last, or the last itself. */
typedef struct
{
  gsize first, after;
  int count;
} InkStrokePiece;

typedef struct
{
  InkStrokes *strokes;
  InkStyle style;
  INK_LIST (InkStrokePiece) pieces;
  InkBins bins;
} InkStrokePen;

/* Takes the strokes, and keeps the style's width and antialiasing. */
InkStrokePen *ink_stroke_pen_new (InkJob *job, InkStrokes *strokes, const InkStyle *style,
                                  InkRect picture);
void ink_stroke_pen_free (gpointer pen);
InkPlane ink_stroke_pen_draw (const InkStrokePen *pen, InkRect tile, InkScratch *scratch);

/* The strokes as curves of the pen's width. */
void ink_stroke_pen_trace (InkJob *job, const InkStrokePen *pen, InkColor ink, float tolerance,
                           InkDrawing *drawing);

/* Sets a drawing's width and colour as the style shows them on paper. */
void ink_style_drawing (const InkStyle *style, InkDrawing *drawing);
char *ink_describe_strokes (const InkStrokes *strokes);
