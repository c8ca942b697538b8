/* Moving strokes from their pixels to where the edges are. */
#pragma once

#include "found-lines.h"
#include "strokes.h"

/* Also finds their corners, and smooths them. `normals` may be NULL. */
void ink_pass_strokes_place (InkJob *job, const InkFoundLines *found, InkDetection detection,
                             const InkSource *normals, InkRect area, InkStrokes *strokes);
