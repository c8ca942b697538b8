/* For each cell of a grid, the nearest of some that are marked. */
#pragma once

#include "job.h"

#define INK_NO_SITE G_MAXUINT32

/* A site holds its own index, and any other cell INK_NO_SITE. Each then gets the index of its
 * nearest site, if there is any. */
void ink_find_nearest_sites (InkJob *job, guint32 *cells, int width, int height);
