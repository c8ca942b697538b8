/* One line along the middle of each stroke of a drawing. */
#pragma once

#include "strokes.h"

/* The weights are half the strokes' widths. */
InkLineMap *ink_centerlines_new (InkJob *job, const InkLineMap *darkness, float detail);

/* Moves each point sideways to the middle of the ink, which lies between pixels as often as not. */
void ink_centre_strokes (InkJob *job, InkStrokes *strokes, const InkLineMap *darkness);
