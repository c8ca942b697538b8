/* From areas to lines. */
#pragma once

#include "line-map.h"

/* Peels areas down to lines one pixel wide that are connected as they were. A peeled pixel hands
 * its weight to the one behind it if that has less. */
void ink_line_map_thin (InkJob *job, InkLineMap *map);

/* Fills holes of one or two pixels, which thinning would turn into loops. */
void ink_line_map_fill_pinholes (InkLineMap *map);
