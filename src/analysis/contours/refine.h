#pragma once

#include "source.h"
#include "strokes.h"

/* Moves smoothed strokes that were found in a copy reduced by `scale` onto the edges of the picture
 * itself. Where it has no clear edge, they stay. */
void ink_refine_strokes (InkJob *job, const InkSource *picture, InkStrokes *strokes, float scale);
