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

typedef float Four __attribute__ ((vector_size (16)));
typedef gint32 Answers __attribute__ ((vector_size (16)));

/* Four segments. Past the end of a list, its last one repeats. */
typedef struct
{
  Four x, y, dx, dy, per_length;
} Quartet;

static inline Quartet
quartet_at (const InkSegment *segments, gsize first, gsize end)
{
  const InkSegment *a = segments + first, *b = segments + MIN (first + 1, end - 1),
                   *c = segments + MIN (first + 2, end - 1),
                   *d = segments + MIN (first + 3, end - 1);
  Four x = { a->from.x, b->from.x, c->from.x, d->from.x },
       y = { a->from.y, b->from.y, c->from.y, d->from.y };
  Four dx = (Four){ a->to.x, b->to.x, c->to.x, d->to.x } - x,
       dy = (Four){ a->to.y, b->to.y, c->to.y, d->to.y } - y;

  return (Quartet){ x, y, dx, dy, 1 / (dx * dx + dy * dy + 1e-20f) };
}

static inline Four
choose (Answers is_first, Four first, Four second)
{
  return (Four)(((Answers)first & is_first) | ((Answers)second & ~is_first));
}

/* The squared distances from a place, and the ways to it. */
static inline Four
from_quartet (const Quartet *four, InkVec place, Four *x, Four *y)
{
  *x = place.x - four->x;
  *y = place.y - four->y;

  Four share = (*x * four->dx + *y * four->dy) * four->per_length;
  share = choose (share < 1, (Four)((Answers)share & (share > 0)), (Four){ 1, 1, 1, 1 });
  *x -= share * four->dx;
  *y -= share * four->dy;
  return *x * *x + *y * *y;
}

/* The way to a place from the nearest point of the part's segments. */
static InkVec
from_nearest (const InkSegment *segments, Part part, InkVec place)
{
  Four min = { INFINITY, INFINITY, INFINITY, INFINITY }, best_x = min, best_y = min, x, y;
  int lane = 0;

  for (gsize i = part.first, end = part.first + part.count; i < end; i += 4)
    {
      Quartet four = quartet_at (segments, i, end);
      Four squares = from_quartet (&four, place, &x, &y);
      Answers is_nearer = squares < min;

      min = choose (is_nearer, squares, min);
      best_x = choose (is_nearer, x, best_x);
      best_y = choose (is_nearer, y, best_y);
    }
  for (int k = 1; k < 4; k++)
    lane = min[k] < min[lane] ? k : lane;
  return (InkVec){ best_x[lane], best_y[lane] };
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
  InkVec middle = { square.x + square.size / 2, square.y + square.size / 2 },
         away = from_nearest (list->at, part, middle), corner[4];
  float rounding = 0.01f + 4e-7f * (fabsf (middle.x) + fabsf (middle.y)),
        radius = 0.7072f * square.size + rounding, bound[4];

  if (ink_length (away) - radius > search->max || ink_length (away) + radius < search->min)
    return;
  for (int k = 0; k < 4; k++)
    {
      corner[k] =
          (InkVec){ square.x + (k & 1 ? square.size : 0), square.y + (k & 2 ? square.size : 0) };
      bound[k] = ink_distance (corner[k], ink_minus (middle, away)) + rounding;
    }
  for (gsize i = part.first, end = part.first + part.count; i < end; i += 4)
    {
      Quartet four = quartet_at (list->at, i, end);
      Answers is_near = { 0 };
      Four x, y;

      for (int k = 0; k < 4; k++)
        is_near |= from_quartet (&four, corner[k], &x, &y) <= bound[k] * bound[k];
      /* No branch on the answers could be predicted. */
      for (gsize k = 0; k < MIN (end - i, 4); k++)
        if (ink_list_push (job, list, list->at[i + k]))
          list->count -= !is_near[k];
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
