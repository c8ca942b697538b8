#pragma once

#include "drawing.h"

/* Reorders and reverses each layer's strokes for a short travel, and joins strokes that
 * meet. What lies inside a closed stroke comes before it, as a cut part falls out. */
void ink_drawing_order (InkJob *job, InkDrawing *drawing);

/* In pixels. A dot counts as a stroke. */
typedef struct
{
  int strokes;
  double drawn, travel;
} InkEffort;

InkEffort ink_drawing_effort (InkJob *job, const InkDrawing *drawing);
