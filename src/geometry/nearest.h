/* Which segments can be the nearest, for each part of a square. Dividing the square leaves a few
 * for each part, however many there are in all.
 */
#pragma once

#include "polyline.h"

typedef struct
{
  InkVec from, to;
} InkSegment;
typedef INK_LIST (InkSegment) InkSegments;

typedef struct
{
  float x, y, size;
} InkSquare;

InkSegments ink_segments_of (InkJob *job, const InkPolylines *set);
/* The whole pixels around all points, and `margin` more. Empty if there are none. */
InkRect ink_polylines_box (const InkPolylines *set, float margin);

typedef struct
{
  /* A part is divided down to this size. The square's is that times a power of two. */
  float leaf_size;
  /* Only parts that may have a point this far from the segments are visited. */
  float min, max;
  void (*visit) (InkSquare leaf, const InkSegment *segments, gsize count, gpointer data);
  gpointer data;
} InkNearestSearch;

void ink_nearest_search (InkJob *job, InkSquare square, const InkSegment *segments, gsize count,
                         const InkNearestSearch *search);
/* The smallest square for a search that starts at the box's corner and covers it. */
InkSquare ink_square_over (InkRect box, float leaf_size);
