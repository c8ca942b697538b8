#include "line-map.h"

#include "kernels.h"

#include <string.h>

const int ink_around_x[8] = { 1, 1, 0, -1, -1, -1, 0, 1 };
const int ink_around_y[8] = { 0, 1, 1, 1, 0, -1, -1, -1 };

InkLineMap *
ink_line_map_new (InkJob *job, int width, int height)
{
  guint8 *weight = ink_job_new (job, guint8, ink_framed_size (width, height));

  if (!weight)
    return NULL;
  InkLineMap map = { width, height, width + 2, weight, NULL };
  return g_memdup2 (&map, sizeof map);
}

void
ink_line_map_free (gpointer map)
{
  g_free (((InkLineMap *)map)->weight);
  g_free (map);
}

int
ink_line_map_next (const InkLineMap *map, int x, int end, int y)
{
  const guint8 *row = map->weight + ink_framed_index (map->stride, 0, y);

  for (; x + 8 <= end; x += 8)
    {
      guint64 eight;

      memcpy (&eight, row + x, sizeof eight);
      if (eight)
        return x + __builtin_ctzll (GUINT64_FROM_LE (eight)) / 8;
    }
  while (x < end && !row[x])
    x++;
  return x;
}

void
ink_line_map_offset (const InkLineMap *map, gssize index, float *dx, float *dy)
{
  int code = map->offset ? map->offset[index] : 0;

  *dx = code ? (float)((code & 15) - INK_OFFSET_CENTRE) * (1 / INK_OFFSET_STEPS) : 0;
  *dy = code ? (float)((code >> 4) - INK_OFFSET_CENTRE) * (1 / INK_OFFSET_STEPS) : 0;
}

guint
ink_line_map_around (const InkLineMap *map, gssize index)
{
  guint around = 0;

  for (int k = 0; k < 8; k++)
    around |= (guint)(map->weight[index + ink_around_y[k] * map->stride + ink_around_x[k]] != 0)
              << k;
  return around;
}

gboolean
ink_is_simple (guint around)
{
  guint ring = around | around << 8;
  /* Each separate run of neighbours starts after an empty side. */
  guint starts = ~ring & (ring >> 1 | ring >> 2) & 0x55;

  return starts && !(starts & (starts - 1));
}

void
ink_line_map_thin_stairs (InkLineMap *map)
{
  for (int y = 0; y < map->height; y++)
    for (int x = 0; (x = ink_line_map_next (map, x, map->width, y)) < map->width; x++)
      {
        gssize index = ink_framed_index (map->stride, x, y);
        guint8 *at = map->weight + index;

        if ((at[-1] | at[1]) && (at[-map->stride] | at[map->stride])
            && ink_is_simple (ink_line_map_around (map, index)))
          *at = 0;
      }
}
