/* A junction is first a cell's corner. It moves to where the borders that end there would meet. */
#include "areas.h"

#include "axis.h"
#include "portable.h"

/* The points of a border that give its direction. The first ones are blurred by the third area. */
#define FIRST_POINT 2
#define LAST_POINT 7
/* What holds a junction in place, against 1 for a border; and how far it may go, in cells. */
#define ANCHORING 0.05f
#define FARTHEST 1.5f

typedef struct
{
  guint32 junction;
  InkVec *point;
  InkAxis axis;
} End;

static int
by_junction (const void *one, const void *other)
{
  const End *a = one, *b = other;

  return (a->junction > b->junction) - (a->junction < b->junction);
}

/* Of a border that is too short, the axis has no way. */
static End
end_of (guint32 junction, InkVec *point, int count, int step)
{
  InkMoments sums = { 0 };

  for (int i = FIRST_POINT; i <= MIN (LAST_POINT, count - 2); i++)
    ink_moments_add (&sums, point[(gssize)i * step]);
  return (End){ junction, point,
                sums.count > 2 ? ink_moments_axis (sums) : (InkAxis){ .along = 0 } };
}

static void
settle (const End *first, const End *end, InkVec size)
{
  InkVec at = *first->point, pull = { 0, 0 };
  /* On the rim it can only slide. */
  gboolean holds_x = at.x == 0 || at.x == size.x, holds_y = at.y == 0 || at.y == size.y;
  float xx = ANCHORING, xy = 0, yy = ANCHORING;

  for (const End *each = first; each < end; each++)
    {
      InkVec normal = { holds_x ? 0 : -each->axis.way.y, holds_y ? 0 : each->axis.way.x };

      xx += normal.x * normal.x;
      xy += normal.x * normal.y;
      yy += normal.y * normal.y;
      pull = ink_minus (pull, ink_times (normal, ink_axis_offset (each->axis, at)));
    }

  InkVec move = ink_times ((InkVec){ yy * pull.x - xy * pull.y, xx * pull.y - xy * pull.x },
                           1 / (xx * yy - xy * xy));
  for (; first < end; first++)
    *first->point = ink_plus (at, ink_times (move, FARTHEST / MAX (ink_length (move), FARTHEST)));
}

void
ink_areas_settle_junctions (InkJob *job, const InkLabels *labels, const InkBorder *borders,
                            InkPolylines *lines)
{
  INK_LIST (End) ends = { 0 };

  for (gsize i = 0; i < lines->lines.count && !ink_job_stopped (job); i++)
    {
      InkSpan line = lines->lines.at[i];
      InkVec *point = lines->points.at + line.first;

      (void)(!line.closed
             && ink_list_push (job, &ends, end_of (borders[i].start, point, line.count, 1))
             && ink_list_push (job, &ends,
                               end_of (borders[i].end, point + line.count - 1, line.count, -1)));
    }
  if (ends.count)
    ink_sort (ends.at, ends.count, sizeof *ends.at, by_junction);
  for (gsize first = 0, end = 0; first < ends.count; first = end)
    {
      while (end < ends.count && ends.at[end].junction == ends.at[first].junction)
        end++;
      settle (ends.at + first, ends.at + end,
              (InkVec){ (float)labels->width, (float)labels->height });
    }
  g_free (ends.at);
}
