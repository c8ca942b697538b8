#include "line-map.h"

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
  INK_EACH_LINE_PIXEL (x, y, map)
    {
      gssize index = ink_framed_index (map->stride, x, y);
      guint8 *at = map->weight + index;

      if ((at[-1] | at[1]) && (at[-map->stride] | at[map->stride])
          && ink_is_simple (ink_line_map_around (map, index))
          && __builtin_popcount (ink_line_map_links (map, index)) == 2)
        *at = 0;
    }
}
