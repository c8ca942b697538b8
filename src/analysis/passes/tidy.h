/* Clean lines from the pixels that antialiased passes give. */
#pragma once

#include "found-lines.h"

/* Of a joined pixel's weight. The other bits are its nearness, from 1 to 127. */
#define INK_SILHOUETTE_BIT 128

/* Before thinning: a rim turns as fast as a crease, and a thin rod has no room for two lines. */
void ink_pass_map_tidy (InkJob *job, const InkFoundLines *found, InkLineMap *map);
