/* The paths of the strands. Each runs with the hair until it comes close to another, or has to
 * turn. */
#include "figure.h"

#include "hash.h"
#include "portable.h"

#define STEP 1.5f
/* To each side of its seed: of a strand, of a sleek one, and of a lock. */
#define STRAND_STEPS 46
#define SLEEK_STEPS 80
#define MAX_STEPS 130
/* Between the seeds of locks. */
#define LOCK_GRID 11
#define SHORTEST_STEPS 7
/* As shares of the spacing. */
#define ROOM_TO_START 0.9f
#define ROOM_TO_GO_ON 0.5f
/* The cosine of the sharpest turn in a step. A sharper one would make a worm. */
#define STRAIGHT 0.985f

typedef struct
{
  InkJob *job;
  InkFigure *figure;
  /* The distance to the nearest strand, taken from the spacing. */
  InkGrid closeness;
  gboolean wants_locks;
} Comb;

static gboolean
has_room (const Comb *self, InkVec at, float share)
{
  gsize cell = ink_grid_index (&self->closeness, at);

  return at.x > -STEP && at.y > -STEP && at.x < (float)self->closeness.width + STEP
         && at.y < (float)self->closeness.height + STEP && self->figure->hair.at[cell] > 0.3f
         && self->closeness.at[cell] <= (1 - share) * INK_STRAND_SPACING;
}

static void
try_strand (const Comb *self, InkVec seed)
{
  InkPolylines *strands = &self->figure->strands;
  InkVec path[2 * MAX_STEPS + 1];
  gsize first = strands->points.count;
  int end[2];

  if (!has_room (self, seed, ROOM_TO_START))
    return;
  path[MAX_STEPS] = seed;
  for (int side = 0; side < 2; side++)
    {
      int sign = side ? 1 : -1,
          steps =
              self->wants_locks
                  ? MAX_STEPS
                  : (int)((STRAND_STEPS + (SLEEK_STEPS - STRAND_STEPS) * self->figure->sleekness)
                          * (0.3f + 0.7f * ink_random (side, (guint32)strands->lines.count)));
      InkVec way =
          ink_times (ink_hair_flow_at (&self->figure->flow, seed, (InkVec){ 1, 0 }), (float)sign);

      for (end[side] = MAX_STEPS; steps-- > 0; end[side] += sign)
        {
          InkVec next = ink_plus (path[end[side]], ink_times (way, STEP)),
                 onward = ink_hair_flow_at (&self->figure->flow, next, way);

          if (ink_dot (onward, way) < STRAIGHT || !has_room (self, next, ROOM_TO_GO_ON))
            break;
          path[end[side] + sign] = next;
          way = onward;
        }
    }
  if (end[1] - end[0] < SHORTEST_STEPS)
    return;
  for (int i = end[0]; i <= end[1]; i++)
    {
      (void)ink_list_push (self->job, &strands->points, path[i]);
      if (!self->wants_locks && i % 2 && i > end[0] && i < end[1])
        ink_grid_stamp (&self->closeness, path[i - 1], path[i + 1], INK_STRAND_SPACING, 0);
    }
  ink_polylines_end (self->job, strands, first, FALSE);
}

static void
try_beside (const Comb *self, InkSpan strand)
{
  for (int k = 0; k < 2 * strand.count; k += 3)
    {
      InkVec at = self->figure->strands.points
                      .at[strand.first + (k / 2 + strand.count / 2) % strand.count],
             way = ink_hair_flow_at (&self->figure->flow, at, (InkVec){ 1, 0 });

      try_strand (self,
                  ink_plus (at, ink_times ((InkVec){ -way.y, way.x },
                                           k % 2 ? INK_STRAND_SPACING : -INK_STRAND_SPACING)));
    }
}

static void
comb_strands (const Comb *self)
{
  const InkFigure *figure = self->figure;
  gsize next = 0;

  for (int y = 1; y < figure->hair.height && !ink_job_stopped (self->job); y += 2)
    for (int x = 1; x < figure->hair.width; x += 2)
      for (try_strand (self, (InkVec){ (float)x, (float)y }); next < figure->strands.lines.count;
           next++)
        try_beside (self, figure->strands.lines.at[next]);
}

static int
longest_first (const void *one, const void *other)
{
  return ((const InkSpan *)other)->count - ((const InkSpan *)one)->count;
}

static void
comb_locks (const Comb *self)
{
  InkFigure *figure = self->figure;

  for (int y = 1; y < figure->hair.height && !ink_job_stopped (self->job); y += LOCK_GRID)
    for (int x = 1; x < figure->hair.width; x += LOCK_GRID)
      try_strand (self, (InkVec){ (float)x, (float)y });
  if (figure->strands.lines.count)
    ink_sort (figure->strands.lines.at, figure->strands.lines.count, sizeof (InkSpan),
              longest_first);
}

void
ink_figure_comb (InkJob *job, InkFigure *figure, gboolean wants_locks)
{
  Comb self = { job, figure, ink_grid_like (job, &figure->hair), wants_locks };

  (wants_locks ? comb_locks : comb_strands) (&self);
  ink_grid_clear (&self.closeness);
}
