#include "line-map.h"

InkLineMap *
ink_line_map_new (InkJob *job, int width, int height)
{
  /* Pixels are read sixteen at a time. */
  guint8 *weight = ink_job_new (job, guint8, ink_framed_size (width, height) + 16);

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

static gboolean
is_spare_corner (guint around)
{
  guint links = ink_links_among (around), but_one = links & (links - 1);

  return around & 0x11 && around & 0x44 && ink_is_simple (around) && !(but_one & (but_one - 1));
}

void
ink_line_map_thin_stairs (InkLineMap *map)
{
  gssize end = ink_framed_index (map->stride, map->width, map->height - 1);
  guint8 is_spare[256];

  for (guint around = 0; around < G_N_ELEMENTS (is_spare); around++)
    is_spare[around] = is_spare_corner (around);
  for (gssize start = ink_framed_index (map->stride, 0, 0); start < end; start += INK_STRETCH)
    {
      int count = (int)MIN (end - start, INK_STRETCH);
      guint64 row = ink_line_map_bits (map, start, count),
              corners = row & (row << 1 | row >> 1) & ink_stretch_mask (count);

      if (corners)
        corners &= ink_line_map_bits (map, start - map->stride, count)
                   | ink_line_map_bits (map, start + map->stride, count);
      for (; corners; corners &= corners - 1)
        {
          gssize index = start + __builtin_ctzll (corners) - 1;

          map->weight[index] *= !is_spare[ink_line_map_around (map, index)];
        }
    }
}

void
ink_take_piece (InkJob *job, InkLineMap *map, gssize start, InkPiece *piece)
{
  piece->count = 0;
  (void)ink_list_push (job, piece, (InkTaken){ (guint32)start, map->weight[start] });
  map->weight[start] = 0;
  for (gsize i = 0; i < piece->count; i++)
    for (guint around = ink_line_map_around (map, piece->at[i].pixel); around; around &= around - 1)
      {
        gssize other = piece->at[i].pixel + ink_line_map_step (map, __builtin_ctz (around));

        (void)ink_list_push (job, piece, (InkTaken){ (guint32)other, map->weight[other] });
        map->weight[other] = 0;
      }
}
