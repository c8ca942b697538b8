/* A short way through strokes or points. */
#pragma once

#include "polyline.h"

/* Stroke i has the ends 2i and 2i + 1, which are one place for a point or a loop. Returns all ends
 * in the order in which a pen passes them, for g_free(). */
int *ink_tour_new (InkJob *job, const InkVec *ends, int strokes);
/* Changes a tour through points until no two of its moves cross. */
void ink_tour_untangle (InkJob *job, const InkVec *ends, int points, int *order);
