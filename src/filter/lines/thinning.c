#include "thinning.h"

#define MOST_PEELS 255

typedef INK_LIST (guint32) Indices;

/* On a busy picture no branch here could be predicted, so these two do without. */
static inline gboolean
is_buried (const guint8 *at, gssize stride)
{
  return (at[-1] != 0) & (at[1] != 0) & (at[-stride] != 0) & (at[stride] != 0);
}

static inline void
push_if (InkJob *job, Indices *list, gssize index, gboolean is_wanted)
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
  int gain;
  guint8 can_go[256];
  /* The pixels that are not buried, and those of them that are open on the current side. */
  Indices skin, open;
} Peeler;

static void
choose_open (Peeler *self, gssize outward)
{
  const guint8 *weight = self->map.weight;
  Indices skin = self->skin, open = { self->open.at, 0, self->open.room };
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
      at[-outward] = MAX (at[-outward], MIN (*at + self->gain, 255));
      *at = 0;
      has_peeled = TRUE;
    }
  return has_peeled;
}

void
ink_line_map_thin (InkJob *job, InkLineMap *map, int gain)
{
  const gssize sides[] = { map->stride, -map->stride, 1, -1 };
  Peeler peeler = { .job = job, .map = *map, .gain = gain };

  for (guint around = 0; around < G_N_ELEMENTS (peeler.can_go); around++)
    peeler.can_go[around] = can_go (around);
  INK_EACH_LINE_PIXEL (x, y, map)
    {
      gssize index = ink_framed_index (map->stride, x, y);

      push_if (job, &peeler.skin, index, !is_buried (map->weight + index, map->stride));
    }
  for (int peels = 0, idle = 0; peels < 4 * MOST_PEELS && idle < 4 && !ink_job_stopped (job);
       peels++)
    idle = peel (&peeler, sides[peels % 4]) ? 0 : idle + 1;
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

enum
{
  UNSEEN,
  IN_PIECE,
  KEPT
};

/* Gathers a piece from its first pixel on, but only until it is sure to stay. */
static gboolean
is_speck (InkJob *job, const InkLineMap *map, gssize start, gsize fewest, guint8 *seen,
          Indices *piece)
{
  piece->count = 0;
  seen[start] = IN_PIECE;
  (void)ink_list_push (job, piece, (guint32)start);
  for (gsize i = 0; i < piece->count && piece->count < fewest; i++)
    for (guint around = ink_line_map_around (map, piece->at[i]); around; around &= around - 1)
      {
        gssize other = piece->at[i] + ink_line_map_step (map, __builtin_ctz (around));

        if (other < start || seen[other] == KEPT)
          return FALSE;
        if (seen[other] == UNSEEN && ink_list_push (job, piece, (guint32)other))
          seen[other] = IN_PIECE;
      }
  return piece->count < fewest;
}

/* A speck goes at its first pixel, so whatever touches an earlier pixel stays. */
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
      const guint8 *above = map->weight + start - map->stride;

      if (map->weight[start - 1] | above[-1] | above[0] | above[1] || !seen || seen[start]
          || ink_job_stopped (job))
        continue;

      gboolean goes = is_speck (job, map, start, fewest, seen, &piece);
      for (gsize i = 0; i < piece.count; i++)
        if (goes)
          map->weight[piece.at[i]] = 0;
        else
          seen[piece.at[i]] = KEPT;
    }
  g_free (piece.at);
}
