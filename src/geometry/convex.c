/* Andrew's monotone chain. */
#include "convex.h"

#include "portable.h"

static int
from_left (const void *one, const void *other)
{
  const InkPoint *a = one, *b = other;

  return a->x != b->x ? a->x - b->x : a->y - b->y;
}

InkPoints
ink_convex_hull (InkJob *job, InkPoint *points, gsize count)
{
  InkPoints hull = { 0 };

  if (!count)
    return hull;
  ink_sort (points, count, sizeof *points, from_left);
  if (ink_same_point (points[0], points[count - 1]))
    {
      (void)ink_list_push (job, &hull, points[0]);
      return hull;
    }
  for (int is_back = FALSE; is_back <= TRUE; is_back++)
    {
      gsize start = hull.count;

      for (gsize i = 0; i < count; i++)
        {
          InkPoint point = points[is_back ? count - 1 - i : i];

          while (hull.count >= start + 2
                 && ink_orientation (hull.at[hull.count - 2], hull.at[hull.count - 1], point) <= 0)
            hull.count--;
          if (!ink_list_push (job, &hull, point))
            return hull;
        }
      hull.count--;
    }
  return hull;
}
