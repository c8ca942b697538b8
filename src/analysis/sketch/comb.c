/* The paths of locks. Each runs with the hair until that ends, or turns. */
#include "figure.h"

#include "portable.h"

#define STEP 1.5f
/* To each side of its seed. */
#define MAX_STEPS 130
/* Between the seeds. */
#define LOCK_GRID 11
#define SHORTEST_STEPS 7
/* The cosine of the sharpest turn in a step. A sharper one would make a worm. */
#define STRAIGHT 0.985f

static gboolean
is_in_hair (const InkGrid *hair, InkVec at)
{
  return at.x > -STEP && at.y > -STEP && at.x < (float)hair->width + STEP
         && at.y < (float)hair->height + STEP && hair->at[ink_grid_index (hair, at)] > 0.3f;
}

static void
try_lock (InkJob *job, InkFigure *figure, InkVec seed)
{
  InkVec path[2 * MAX_STEPS + 1];
  gsize first = figure->locks.points.count;
  int end[2];

  if (!is_in_hair (&figure->hair, seed))
    return;
  path[MAX_STEPS] = seed;
  for (int side = 0; side < 2; side++)
    {
      int sign = side ? 1 : -1, steps = MAX_STEPS;
      InkVec way =
          ink_times (ink_hair_flow_at (&figure->flow, seed, (InkVec){ 1, 0 }), (float)sign);

      for (end[side] = MAX_STEPS; steps-- > 0; end[side] += sign)
        {
          InkVec next = ink_plus (path[end[side]], ink_times (way, STEP)),
                 onward = ink_hair_flow_at (&figure->flow, next, way);

          if (ink_dot (onward, way) < STRAIGHT || !is_in_hair (&figure->hair, next))
            break;
          path[end[side] + sign] = next;
          way = onward;
        }
    }
  if (end[1] - end[0] < SHORTEST_STEPS)
    return;
  for (int i = end[0]; i <= end[1]; i++)
    (void)ink_list_push (job, &figure->locks.points, path[i]);
  ink_polylines_end (job, &figure->locks, first, FALSE);
}

static int
longest_first (const void *one, const void *other)
{
  return ((const InkSpan *)other)->count - ((const InkSpan *)one)->count;
}

void
ink_figure_comb (InkJob *job, InkFigure *figure)
{
  for (int y = 1; y < figure->hair.height && !ink_job_stopped (job); y += LOCK_GRID)
    for (int x = 1; x < figure->hair.width; x += LOCK_GRID)
      try_lock (job, figure, (InkVec){ (float)x, (float)y });
  if (figure->locks.lines.count)
    ink_sort (figure->locks.lines.at, figure->locks.lines.count, sizeof (InkSpan), longest_first);
}
