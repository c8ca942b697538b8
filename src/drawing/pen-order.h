#pragma once

#include "curves.h"

/* Reorders and reverses the strokes so that a pen goes on to the nearest end that is left. */
void ink_curves_shorten_travel (InkJob *job, InkCurves *curves);
