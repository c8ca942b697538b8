#include "thinning.h"

#define MAX_PEELS 255

/* On a busy picture no branch here could be predicted, so these two do without. */
static inline gboolean
is_buried (const guint8 *at, gssize stride)
{
  return (at[-1] != 0) & (at[1] != 0) & (at[-stride] != 0) & (at[stride] != 0);
}

static inline void
push_if (InkJob *job, InkIndices *list, gssize index, gboolean is_wanted)
{
  if (ink_list_push (job, list, (guint32)index))
    list->count -= !is_wanted;
}

static gboolean
can_go (guint around)
{
  /* The foot of a T could, but would leave a notch in a straight line. */
  return (around & (around - 1)) && ink_is_simple (around)
         && !(__builtin_popcount (around) == 3 && !(around & 0xaa));
}

typedef struct
{
  InkJob *job;
  InkLineMap map;

  guint8 can_go[256];
  /* The pixels that are not buried, and those of them that are open on the current side. */
  InkIndices skin, open;
} Peeler;

static void
choose_open (Peeler *self, gssize outward)
{
  const guint8 *weight = self->map.weight;
  InkIndices skin = self->skin, open = { self->open.at, 0, self->open.room };
  gsize kept = 0;

  for (gsize i = 0; i < skin.count; i++)
    {
      guint32 index = skin.at[i];
      const guint8 *at = weight + index;

      push_if (self->job, &open, index, (*at != 0) & !at[outward] & (at[-outward] != 0));
      skin.at[kept] = index;
      kept += *at != 0;
    }
  self->skin.count = kept;
  self->open = open;
}

/* Peels the pixels that are open on one side. They are chosen first, so that only one layer goes.
 */
static gboolean
peel (Peeler *self, gssize outward)
{
  const InkLineMap map = self->map;
  const gssize sides[] = { -1, 1, -map.stride, map.stride };
  gboolean has_peeled = FALSE;

  choose_open (self, outward);
  for (gsize i = 0; i < self->open.count; i++)
    {
      guint32 index = self->open.at[i];
      guint8 *at = map.weight + index;

      if (!self->can_go[ink_line_map_around (&map, index)])
        continue;
      /* An empty side may be on the frame; the pixel itself, which is open, stands in for it. */
      for (int k = 0; k < 4; k++)
        if (is_buried (at + sides[k] * (at[sides[k]] != 0), map.stride))
          (void)ink_list_push (self->job, &self->skin, (guint32)(index + sides[k]));
      at[-outward] = MAX (at[-outward], *at);
      *at = 0;
      has_peeled = TRUE;
    }
  return has_peeled;
}

/* A pixel of a finished line can never go. Without it, a deep area does not make all else slow. */
static void
retire_finished (Peeler *self)
{
  gsize kept = 0;

  for (gsize i = 0; i < self->skin.count; i++)
    {
      guint around = ink_line_map_around (&self->map, self->skin.at[i]);

      self->skin.at[kept] = self->skin.at[i];
      kept += self->can_go[around] || __builtin_popcount (around) > 2;
    }
  self->skin.count = kept;
}

void
ink_line_map_thin (InkJob *job, InkLineMap *map)
{
  const gssize sides[] = { map->stride, -map->stride, 1, -1 };
  Peeler peeler = { .job = job, .map = *map };

  for (guint around = 0; around < G_N_ELEMENTS (peeler.can_go); around++)
    peeler.can_go[around] = can_go (around);
  INK_EACH_LINE_PIXEL (x, y, map)
    {
      gssize index = ink_framed_index (map->stride, x, y);

      push_if (job, &peeler.skin, index, !is_buried (map->weight + index, map->stride));
    }
  for (int peels = 0, idle = 0; peels < 4 * MAX_PEELS && idle < 4 && !ink_job_stopped (job);
       peels++)
    {
      idle = peel (&peeler, sides[peels % 4]) ? 0 : idle + 1;
      if (peels % 16 == 15)
        retire_finished (&peeler);
    }
  g_free (peeler.skin.at);
  g_free (peeler.open.at);
  ink_line_map_thin_stairs (map);
}

void
ink_line_map_fill_pinholes (InkLineMap *map)
{
  gssize down = map->stride;

  INK_EACH_LINE_PIXEL (x, y, map)
    {
      guint8 *hole = map->weight + ink_framed_index (down, x + 1, y);

      if ((*hole != 0) | !hole[-down] | !(hole[down] | hole[1]) | (x + 2 >= map->width))
        continue;
      if (hole[down] && hole[1])
        hole[0] = hole[-1];
      else if (hole[down] && hole[1 - down] && hole[1 + down] && hole[2])
        hole[0] = hole[1] = hole[-1];
      else if (hole[1] && hole[down - 1] && hole[down + 1] && hole[2 * down])
        hole[0] = hole[down] = hole[-1];
    }
}
