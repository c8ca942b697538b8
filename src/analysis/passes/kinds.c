#include "kinds.h"

#include "corners.h"
#include "tidy.h"

/* In points, each way. */
#define VOTE_REACH 16

static InkLineKind
kind_at (const InkFoundLines *found, gboolean has_color_edges, InkVec at, float weight)
{
  const InkLineMap *flags = found->lines.flags;
  gssize i = ink_framed_index (flags->stride, (int)at.x, (int)at.y);
  int around = flags->weight[i];

  for (int k = 0; k < 8; k++)
    around |= flags->weight[i + ink_line_map_step (flags, k)];
  if (weight < INK_SILHOUETTE_BIT)
    return around || weight < INK_SILHOUETTE_BIT - 1 || !has_color_edges ? INK_LINE_CREASE
                                                                         : INK_LINE_OF_COLOR;
  return around == (INK_BY_ID | INK_IS_SILHOUETTE)
                 && (found->depth_encoding || found->normal_encoding)
             ? INK_LINE_OF_MATERIAL
             : INK_LINE_SILHOUETTE;
}

/* No vote passes a corner. */
static InkLineKind
elect (const guint8 *own, const guint8 *is_corner, InkSpan line, int i)
{
  int votes[INK_LINE_KINDS] = { 0 };
  InkLineKind winner = own[i];

  for (int sign = -1; sign <= 1; sign += 2)
    for (int k = 1; k <= MIN (VOTE_REACH, line.count / 2 + 1); k++)
      {
        int at = line.closed ? (i + sign * k + 2 * line.count) % line.count : i + sign * k;

        if (at < 0 || at >= line.count || is_corner[at])
          break;
        votes[own[at]]++;
      }
  votes[winner]++;
  for (InkLineKind kind = 0; kind < INK_LINE_KINDS; kind++)
    winner = votes[kind] > votes[winner] ? kind : winner;
  return winner;
}

guint8 *
ink_line_kinds_find (InkJob *job, const InkFoundLines *found, gboolean has_color_edges,
                     const InkStrokes *strokes)
{
  const InkPolylines *set = &strokes->set;
  g_autofree guint8 *own = ink_job_new (job, guint8, set->points.count),
                    *is_corner = ink_job_new (job, guint8, set->points.count);
  guint8 *kinds = ink_job_new (job, guint8, set->points.count);

  for (gsize i = 0; i < set->lines.count && !ink_job_stopped (job); i++)
    {
      InkSpan line = set->lines.at[i];

      ink_line_find_corners (set->points.at + line.first, line, 4, is_corner + line.first);
      for (gsize k = line.first; k < line.first + line.count; k++)
        own[k] = kinds[k] =
            kind_at (found, has_color_edges, set->points.at[k], strokes->weight.at[k]);
      for (int round = 0; round < 2; round++)
        {
          memcpy (own + line.first, kinds + line.first, line.count);
          for (int k = 0; k < line.count; k++)
            kinds[line.first + k] = elect (own + line.first, is_corner + line.first, line, k);
        }
    }
  return kinds;
}

/* A side between two kinds goes to the one that does not begin or end at a corner. */
static InkLineKind
kind_of_side (const InkStrokes *strokes, const guint8 *kinds, InkSpan line, int side)
{
  gsize from = line.first + side % line.count, to = line.first + (side + 1) % line.count;

  return kinds[strokes->is_corner[from] ? to : from];
}

static void
add_part (InkJob *job, const InkStrokes *strokes, InkSpan line, int from, int to,
          InkStrokes *picked)
{
  gsize first = picked->set.points.count;
  gboolean is_ring = line.closed && to - from == line.count;

  for (int k = from; k <= to - is_ring; k++)
    {
      picked->is_corner[first + k - from] =
          strokes->is_corner[line.first + k % line.count] || (!is_ring && (k == from || k == to));
      (void)ink_list_push (job, &picked->set.points,
                           strokes->set.points.at[line.first + k % line.count]);
    }
  ink_polylines_end (job, &picked->set, first, is_ring);
}

InkStrokes *
ink_line_kinds_pick (InkJob *job, const InkStrokes *strokes, const guint8 *kinds, InkLineKind kind)
{
  InkStrokes *picked = g_new0 (InkStrokes, 1);

  picked->is_corner = ink_job_new (job, guint8, 2 * strokes->set.points.count);
  for (gsize i = 0; i < strokes->set.lines.count && !ink_job_stopped (job); i++)
    {
      InkSpan line = strokes->set.lines.at[i];
      int sides = ink_span_sides (line), start = 0;

      if (!sides && kinds[line.first] == kind)
        add_part (job, strokes, line, 0, 0, picked);
      /* A ring is begun where a part does. */
      while (line.closed && start < sides && kind_of_side (strokes, kinds, line, start) == kind)
        start++;
      for (int from = start, to = start; to <= start + sides; to++)
        if (to == start + sides || kind_of_side (strokes, kinds, line, to) != kind)
          {
            if (to > from)
              add_part (job, strokes, line, from, to, picked);
            from = to + 1;
          }
    }
  return picked;
}
