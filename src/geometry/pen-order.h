#pragma once

#include "drawing.h"

/* Reorders and reverses the strokes so that a pen goes on to the nearest end that is left. */
void ink_drawing_shorten_travel (InkJob *job, InkDrawing *drawing);
