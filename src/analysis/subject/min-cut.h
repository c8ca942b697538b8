/* The cheapest way to part a grid in two. */
#pragma once

#include "grid.h"

/* To the right, down and to the right, down, and down and to the left. */
#define INK_TIE_WAYS 4
static const int ink_tie_x[INK_TIE_WAYS] = { 1, 1, 0, -1 },
                 ink_tie_y[INK_TIE_WAYS] = { 0, 1, 1, 1 };

/* Each cell pays its `odds` if it is put on the wrong side of 0, and each tie is paid if it is cut.
 * `odds` becomes 1 on the upper side of the cheapest cut, and 0 on the other. */
void ink_min_cut (InkJob *job, const InkGrid *odds, const InkGrid ties[INK_TIE_WAYS]);
