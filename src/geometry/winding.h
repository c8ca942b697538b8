/* Which pixels lie inside loops. */
#pragma once

#include "nearest.h"

/* Where a loop crosses the middle of a pixel row, and by how much the winding number changes. */
typedef struct
{
  int row;
  float x;
  int change;
} InkCrossing;

/* Sorted by row, then from the left. */
typedef INK_LIST (InkCrossing) InkCrossings;

InkCrossings ink_crossings_of (InkJob *job, const InkSegments *segments);
/* Negates the values of those pixels whose centres are inside. */
void ink_crossings_negate_inside (const InkCrossings *crossings, const InkPlane *plane);
/* For a place that is at least half a pixel from the loops. */
gboolean ink_crossings_surround (const InkCrossings *crossings, InkVec place);
