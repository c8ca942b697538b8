#include "crowding.h"

#define SMALLEST_CELL 12

InkCrowding
ink_crowding_new (InkJob *job, const InkLineMap *map, float spacing)
{
  int cell = MAX ((int)(3 * spacing), SMALLEST_CELL);
  InkCrowding crowding = { NULL, cell, map->width / cell + 3, map->height / cell + 3 };

  crowding.counts = ink_job_new (job, guint32, (gsize)crowding.columns * crowding.rows);
  if (crowding.counts)
    INK_EACH_LINE_PIXEL (x, y, map)
      crowding.counts[(gsize)(y / cell + 1) * crowding.columns + x / cell + 1]++;
  return crowding;
}

float
ink_crowding_at (const InkCrowding *crowding, InkVec place)
{
  float cell = (float)crowding->cell, u = MAX (place.x / cell + 0.5f, 0),
        v = MAX (place.y / cell + 0.5f, 0);
  int column = MIN ((int)u, crowding->columns - 2), row = MIN ((int)v, crowding->rows - 2);
  const guint32 *upper = crowding->counts + (gsize)row * crowding->columns + column,
                *lower = upper + crowding->columns;

  u -= (float)column;
  v -= (float)row;
  return ((1 - v) * ((1 - u) * upper[0] + u * upper[1]) + v * ((1 - u) * lower[0] + u * lower[1]))
         / (cell * cell);
}
