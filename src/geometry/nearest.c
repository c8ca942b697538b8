#include "nearest.h"

#define MOST_DEPTH 32

InkSegments
ink_segments_of (InkJob *job, const InkPolylines *set)
{
  InkSegments segments = { 0 };

  for (gsize i = 0; i < set->lines.count; i++)
    {
      InkSpan line = set->lines.at[i];
      const InkVec *point = set->points.at + line.first;

      for (int k = 0; k < ink_span_sides (line); k++)
        (void)ink_list_push (job, &segments, (InkSegment){ point[k], point[(k + 1) % line.count] });
    }
  return segments;
}

InkRect
ink_polylines_box (const InkPolylines *set, float margin)
{
  InkVec least = { INFINITY, INFINITY }, most = { -INFINITY, -INFINITY };

  if (!set->points.count)
    return (InkRect){ 0 };
  for (gsize i = 0; i < set->points.count; i++)
    {
      InkVec at = set->points.at[i];

      least = (InkVec){ MIN (least.x, at.x), MIN (least.y, at.y) };
      most = (InkVec){ MAX (most.x, at.x), MAX (most.y, at.y) };
    }
  int x = (int)floorf (least.x - margin), y = (int)floorf (least.y - margin);
  return (InkRect){ x, y, (int)ceilf (most.x + margin) - x, (int)ceilf (most.y + margin) - y };
}

InkSquare
ink_square_over (InkRect box, float leaf_size)
{
  InkSquare square = { (float)box.x, (float)box.y, leaf_size };

  while (square.size < (float)MAX (box.width, box.height))
    square.size *= 2;
  return square;
}

/* A part, and its parent's segments in the shared list. */
typedef struct
{
  InkSquare square;
  gsize first, count;
} Part;

/* Appends those of the part's segments that can be nearest in it; none if it is out of range.
 *
 * Let q be the point of any segment that is nearest to the part's middle. Where q is nearer than
 * some segment is a convex area; so if that holds at the four corners, it holds everywhere.
 */
static void
narrow (InkJob *job, Part part, const InkNearestSearch *search, InkSegments *list)
{
  InkSquare square = part.square;
  InkVec middle = { square.x + square.size / 2, square.y + square.size / 2 }, nearest = { 0, 0 },
         corner[4];
  float least = INFINITY, to_corner[4],
        rounding = 0.01f + 4e-7f * (fabsf (middle.x) + fabsf (middle.y));

  for (gsize i = part.first; i < part.first + part.count; i++)
    {
      InkVec away = ink_from_segment (middle, list->at[i].from, list->at[i].to);

      if (ink_dot (away, away) < least)
        {
          least = ink_dot (away, away);
          nearest = ink_minus (middle, away);
        }
    }
  float radius = 0.7072f * square.size + rounding;
  if (sqrtf (least) - radius > search->most || sqrtf (least) + radius < search->least)
    return;

  for (int k = 0; k < 4; k++)
    {
      corner[k] =
          (InkVec){ square.x + (k & 1 ? square.size : 0), square.y + (k & 2 ? square.size : 0) };
      to_corner[k] = ink_apart (corner[k], nearest) + rounding;
    }
  for (gsize i = part.first; i < part.first + part.count; i++)
    for (int k = 0; k < 4; k++)
      {
        InkSegment segment = list->at[i];
        InkVec away = ink_from_segment (corner[k], segment.from, segment.to);

        if (ink_dot (away, away) <= to_corner[k] * to_corner[k])
          {
            (void)ink_list_push (job, list, segment);
            break;
          }
      }
}

void
ink_nearest_search (InkJob *job, InkSquare square, const InkSegment *segments, gsize count,
                    const InkNearestSearch *search)
{
  Part todo[3 * MOST_DEPTH + 1] = { { square, 0, count } };
  InkSegments list = { 0 };

  for (gsize i = 0; i < count; i++)
    (void)ink_list_push (job, &list, segments[i]);
  for (int left = count > 0; left > 0 && !ink_job_stopped (job);)
    {
      Part part = todo[--left];
      gsize first = list.count = part.first + part.count;
      float half = part.square.size / 2;

      narrow (job, part, search, &list);
      if (list.count > first && part.square.size <= search->leaf_size)
        search->visit (part.square, list.at + first, list.count - first, search->data);
      else if (list.count > first)
        for (int k = 0; k < 4; k++)
          todo[left++] = (Part){ { part.square.x + (k & 1 ? half : 0),
                                   part.square.y + (k & 2 ? half : 0), half },
                                 first,
                                 list.count - first };
    }
  g_free (list.at);
}
