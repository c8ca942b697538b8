#include "nearest.h"

#define MAX_DEPTH 32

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
  InkVec min = { INFINITY, INFINITY }, max = { -INFINITY, -INFINITY };

  if (!set->points.count)
    return (InkRect){ 0 };
  for (gsize i = 0; i < set->points.count; i++)
    {
      InkVec at = set->points.at[i];

      min = (InkVec){ MIN (min.x, at.x), MIN (min.y, at.y) };
      max = (InkVec){ MAX (max.x, at.x), MAX (max.y, at.y) };
    }
  int x = (int)floorf (min.x - margin), y = (int)floorf (min.y - margin);
  return (InkRect){ x, y, (int)ceilf (max.x + margin) - x, (int)ceilf (max.y + margin) - y };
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

typedef float Corners __attribute__ ((vector_size (16)));
typedef gint32 Answers __attribute__ ((vector_size (16)));

/* ink_from_segment() for four places at once. */
static inline gboolean
is_near_any (InkSegment segment, Corners x, Corners y, Corners max_squared)
{
  InkVec along = ink_minus (segment.to, segment.from);

  x -= segment.from.x;
  y -= segment.from.y;

  Corners share = (x * along.x + y * along.y) / (ink_dot (along, along) + 1e-20f);
  Answers is_beyond = share > 1;
  share = (Corners)(((Answers)share & (share > 0) & ~is_beyond)
                    | ((Answers)(Corners){ 1, 1, 1, 1 } & is_beyond));
  x -= share * along.x;
  y -= share * along.y;

  Answers is_near = x * x + y * y <= max_squared;
  return is_near[0] | is_near[1] | is_near[2] | is_near[3];
}

/* Appends those of the part's segments that can be nearest in it; none if it is out of range.
 *
 * Let q be the point of any segment that is nearest to the part's middle. Where q is nearer than
 * some segment is a convex area; so if that holds at the four corners, it holds everywhere.
 */
static void
narrow (InkJob *job, Part part, const InkNearestSearch *search, InkSegments *list)
{
  InkSquare square = part.square;
  InkVec middle = { square.x + square.size / 2, square.y + square.size / 2 }, nearest = { 0, 0 };
  float min = INFINITY, rounding = 0.01f + 4e-7f * (fabsf (middle.x) + fabsf (middle.y));

  for (gsize i = part.first; i < part.first + part.count; i++)
    {
      InkVec away = ink_from_segment (middle, list->at[i].from, list->at[i].to);

      if (ink_dot (away, away) < min)
        {
          min = ink_dot (away, away);
          nearest = ink_minus (middle, away);
        }
    }
  float radius = 0.7072f * square.size + rounding;
  if (sqrtf (min) - radius > search->max || sqrtf (min) + radius < search->min)
    return;

  Corners x = square.x + (Corners){ 0, 1, 0, 1 } * square.size,
          y = square.y + (Corners){ 0, 0, 1, 1 } * square.size, bound;
  for (int k = 0; k < 4; k++)
    bound[k] = ink_distance ((InkVec){ x[k], y[k] }, nearest) + rounding;
  for (gsize i = part.first; i < part.first + part.count; i++)
    {
      InkSegment segment = list->at[i];

      if (is_near_any (segment, x, y, bound * bound))
        (void)ink_list_push (job, list, segment);
    }
}

void
ink_nearest_search (InkJob *job, InkSquare square, const InkSegment *segments, gsize count,
                    const InkNearestSearch *search)
{
  Part todo[3 * MAX_DEPTH + 1] = { { square, 0, count } };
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
