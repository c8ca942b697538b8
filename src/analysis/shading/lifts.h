/* Fewer lifts of the pen for the same tones. */
#pragma once

#include "polyline.h"

/* Joins strokes at their ends until there are no more than `most`. Lengths are pen widths. */
void ink_strokes_chain (InkJob *job, InkPolylines *lines, gsize most);
/* Leaves the longest lines. */
void ink_strokes_keep_longest (InkJob *job, InkPolylines *lines, gsize most);
/* Adds a stroke that fills a disc of so many pen widths. */
void ink_strokes_add_spiral (InkJob *job, InkVec centre, float diameter, float turn,
                             InkPolylines *lines);
