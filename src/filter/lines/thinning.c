#include "thinning.h"

#define MOST_PEELS 255

typedef INK_LIST (guint32) Indices;

static gboolean
is_buried (const guint8 *at, gssize stride)
{
  return at[0] && at[-1] && at[1] && at[-stride] && at[stride];
}

static gboolean
can_go (guint around)
{
  /* The foot of a T could, but would leave a notch in a straight line. */
  return (around & (around - 1)) && ink_is_simple (around)
         && !(__builtin_popcount (around) == 3 && !(around & 0xaa));
}

/* Peels the pixels that are open on one side. They are chosen first, so that only one layer goes.
 */
static gboolean
peel (InkJob *job, InkLineMap *map, gssize outward, int gain, Indices *skin, Indices *open)
{
  const gssize sides[] = { -1, 1, -map->stride, map->stride };
  gsize kept = 0;
  gboolean has_peeled = FALSE;

  open->count = 0;
  for (gsize i = 0; i < skin->count; i++)
    {
      const guint8 *at = map->weight + skin->at[i];

      if (*at && !at[outward] && at[-outward])
        (void)ink_list_push (job, open, skin->at[i]);
      if (*at)
        skin->at[kept++] = skin->at[i];
    }
  skin->count = kept;

  for (gsize i = 0; i < open->count; i++)
    {
      guint8 *at = map->weight + open->at[i];

      if (!can_go (ink_line_map_around (map, open->at[i])))
        continue;
      for (int k = 0; k < 4; k++)
        if (is_buried (at + sides[k], map->stride))
          (void)ink_list_push (job, skin, (guint32)(open->at[i] + sides[k]));
      at[-outward] = MAX (at[-outward], MIN (*at + gain, 255));
      *at = 0;
      has_peeled = TRUE;
    }
  return has_peeled;
}

void
ink_line_map_thin (InkJob *job, InkLineMap *map, int gain)
{
  const gssize sides[] = { map->stride, -map->stride, 1, -1 };
  Indices skin = { 0 }, open = { 0 };

  INK_EACH_LINE_PIXEL (x, y, map)
    {
      gssize index = ink_framed_index (map->stride, x, y);

      if (!is_buried (map->weight + index, map->stride))
        (void)ink_list_push (job, &skin, (guint32)index);
    }
  for (int peels = 0, idle = 0; peels < 4 * MOST_PEELS && idle < 4 && !ink_job_stopped (job);
       peels++)
    idle = peel (job, map, sides[peels % 4], gain, &skin, &open) ? 0 : idle + 1;
  g_free (skin.at);
  g_free (open.at);
  ink_line_map_thin_stairs (map);
}

void
ink_line_map_fill_pinholes (InkLineMap *map)
{
  gssize down = map->stride;

  INK_EACH_LINE_PIXEL (x, y, map)
    {
      guint8 *hole = map->weight + ink_framed_index (down, x + 1, y);

      if (*hole || !hole[-down] || x + 2 >= map->width)
        continue;
      if (hole[down] && hole[1])
        hole[0] = hole[-1];
      else if (hole[down] && hole[1 - down] && hole[1 + down] && hole[2])
        hole[0] = hole[1] = hole[-1];
      else if (hole[1] && hole[down - 1] && hole[down + 1] && hole[2 * down])
        hole[0] = hole[down] = hole[-1];
    }
}

void
ink_line_map_drop_specks (InkJob *job, InkLineMap *map, int fewest)
{
  if (fewest < 2)
    return;

  g_autofree guint8 *seen = ink_job_new (job, guint8, ink_framed_size (map->width, map->height));
  Indices piece = { 0 };

  INK_EACH_LINE_PIXEL (x, y, map)
    {
      gssize start = ink_framed_index (map->stride, x, y);

      if (!seen || seen[start] || ink_job_stopped (job))
        continue;
      piece.count = 0;
      seen[start] = ink_list_push (job, &piece, (guint32)start);
      for (gsize i = 0; i < piece.count; i++)
        for (guint around = ink_line_map_around (map, piece.at[i]); around; around &= around - 1)
          {
            gssize other = piece.at[i] + ink_line_map_step (map, __builtin_ctz (around));

            if (!seen[other])
              seen[other] = ink_list_push (job, &piece, (guint32)other);
          }
      for (gsize i = 0; piece.count < (gsize)fewest && i < piece.count; i++)
        map->weight[piece.at[i]] = 0;
    }
  g_free (piece.at);
}
