#include "specks.h"

enum
{
  UNSEEN,
  IN_PIECE,
  KEPT
};

/* Gathers a piece from its first pixel on, but only until it is sure to stay. */
static gboolean
is_speck (InkJob *job, const InkLineMap *map, gssize start, gsize fewest, guint8 *seen,
          InkIndices *piece)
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
  InkIndices piece = { 0 };

  if (!seen)
    return;
  INK_EACH_LINE_PIXEL (x, y, map)
    {
      gssize start = ink_framed_index (map->stride, x, y);
      const guint8 *above = map->weight + start - map->stride;

      if (map->weight[start - 1] | above[-1] | above[0] | above[1] || seen[start]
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
