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
  InkNib nib;
  INK_LIST (InkStrokePiece) pieces;
  InkBins bins;
} InkStrokePen;

/* Takes the strokes, and keeps the nib's width and antialiasing. */
InkStrokePen *ink_stroke_pen_new (InkJob *job, InkStrokes *strokes, const InkNib *nib,
                                  InkRect picture);
void ink_stroke_pen_free (gpointer pen);
InkPlane ink_stroke_pen_draw (const InkStrokePen *pen, InkRect tile, InkScratch *scratch);
