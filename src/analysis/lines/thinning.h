/* From areas to lines. */
#pragma once

#include "line-map.h"

/* Peels areas down to lines one pixel wide that are connected as they were. A peeled pixel hands
 * its weight, plus `gain`, to the one behind it if that has less: with weights and gain of 1, a
 * line's weight becomes its depth in the area. */
void ink_line_map_thin (InkJob *job, InkLineMap *map, int gain);

/* Fills holes of one or two pixels, which thinning would turn into loops. */
void ink_line_map_fill_pinholes (InkLineMap *map);
