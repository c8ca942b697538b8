/* What to do about loose ends. */
#pragma once

#include "line-map.h"

/* Carries each loose end on by at most `length`, if that reaches a line or the border. Where
 * `faint` has a line that goes on from the end, that is the way; it may be NULL. The straight rest
 * is at most `max_bridge` long. */
void ink_close_gaps (InkJob *job, InkLineMap *map, const InkLineMap *faint, float length,
                     float max_bridge);

/* Leaves only the lines that part one area from another. */
void ink_drop_loose_lines (InkLineMap *map);
