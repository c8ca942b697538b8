/* Pieces of line that are too small to keep. */
#pragma once

#include "line-map.h"

/* Drops connected pieces of fewer pixels. */
void ink_line_map_drop_specks (InkJob *job, InkLineMap *map, int fewest);
