#pragma once

#include "grid.h"

/* The shapes are where the grid is above 0. Those of fewer cells than `min_area` go, and holes of
 * fewer than `min_hole`. A piece stays if it begins where `spared` is above 0; that may be NULL, or
 * smaller by a whole factor. */
void ink_grid_drop_specks (InkJob *job, const InkGrid *grid, float min_area, float min_hole,
                           const InkGrid *spared);
