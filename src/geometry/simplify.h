/* Leaving points out of lines. */
#pragma once

#include "polyline.h"

/* For each point, how far its line would stray without it and the lesser points around it. Keeping
 * all above some distance is Douglas and Peucker's simplification. The ends of an open line are
 * infinitely important; a loop's first three points rank alike, so it stays or goes whole. */
float *ink_polylines_rank (InkJob *job, const InkPolylines *set);

/* Keeps the points whose rank is above `min`. */
void ink_polylines_keep (InkPolylines *set, const float *rank, float min);
