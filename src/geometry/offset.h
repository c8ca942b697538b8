/* Moving loops out or in. */
#pragma once

#include "polyline.h"

/* Smaller distances are taken as this one, which the grid still resolves. */
#define INK_MIN_OFFSET 0.55f

/* Replaces the loops by those at a distance outside them, or inside if it is negative. These never
 * cross, and are round where they pass a corner. Features smaller than `finest` may be lost. */
void ink_offset_loops (InkJob *job, InkPolylines *loops, float distance, float finest);

/* Offsets, then fills bays narrower than twice `smoothing`, which only ever adds to the area. */
void ink_offset_smoothly (InkJob *job, InkPolylines *loops, float distance, float smoothing);

/* Drops the loops that have no area; and the holes, unless they are kept. */
void ink_tidy_loops (InkPolylines *loops, gboolean keeps_holes);
