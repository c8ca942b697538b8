/* Marching squares on the exact distance to the loops, visiting only the cells near the result. */
#include "offset.h"

#include "portable.h"
#include "simplify.h"
#include "winding.h"

#include <stdlib.h>

#define LEAF_CELLS 4
#define TOLERANCE 0.02f

/* The contour's way through one cell, from one grid edge to another. */
typedef struct
{
  guint64 from, to;
  InkVec start;
  gboolean is_used;
} Step;

typedef struct
{
  InkJob *job;
  InkSquare grid;
  float cell, level;
  INK_LIST (Step) steps;
} Marcher;

/* A cell's corners, clockwise. Side k runs from corner k to the next. */
static const int corner_x[] = { 0, 1, 1, 0, 0 }, corner_y[] = { 0, 0, 1, 1, 0 };

static guint64
side_key (int column, int row, int side)
{
  return (guint64)(2 * row + corner_y[side] + corner_y[side + 1]) << 32
         | (guint32)(2 * column + corner_x[side] + corner_x[side + 1]);
}

/* `excess` is negative where the loops are nearer than the level; that is kept on the right. */
static void
march_cell (Marcher *self, int column, int row, const float excess[5])
{
  for (int in = 0; in < 4; in++)
    if (excess[in] < 0 && excess[in + 1] >= 0)
      {
        int out = (in + 1) % 4;

        /* At a saddle this joins the two near corners. */
        while (excess[out + 1] >= 0)
          out = (out + 1) % 4;

        /* Off the corners, so that two contours never meet in one. */
        float share = CLAMP (excess[in] / (excess[in] - excess[in + 1]), 0.02f, 0.98f);
        InkVec at = {
          (float)(column + corner_x[in]) + share * (float)(corner_x[in + 1] - corner_x[in]),
          (float)(row + corner_y[in]) + share * (float)(corner_y[in + 1] - corner_y[in])
        };
        (void)ink_list_push (
            self->job, &self->steps,
            (Step){ side_key (column, row, in), side_key (column, row, out),
                    ink_plus ((InkVec){ self->grid.x, self->grid.y }, ink_times (at, self->cell)),
                    FALSE });
      }
}

static void
march_leaf (InkSquare leaf, const InkSegment *segments, gsize count, gpointer data)
{
  Marcher *self = data;
  float excess[LEAF_CELLS + 1][LEAF_CELLS + 1];
  int column = (int)((leaf.x - self->grid.x) / self->cell),
      row = (int)((leaf.y - self->grid.y) / self->cell);

  for (int y = 0; y <= LEAF_CELLS; y++)
    for (int x = 0; x <= LEAF_CELLS; x++)
      {
        InkVec node = { leaf.x + (float)x * self->cell, leaf.y + (float)y * self->cell };
        float min = INFINITY;

        for (gsize i = 0; i < count; i++)
          {
            InkVec away = ink_from_segment (node, segments[i].from, segments[i].to);

            min = MIN (min, ink_dot (away, away));
          }
        excess[y][x] = sqrtf (min) - self->level;
      }
  for (int y = 0; y < LEAF_CELLS; y++)
    for (int x = 0; x < LEAF_CELLS; x++)
      march_cell (self, column + x, row + y,
                  (float[]){ excess[y][x], excess[y][x + 1], excess[y + 1][x + 1], excess[y + 1][x],
                             excess[y][x] });
}

static int
by_start (const void *one, const void *other)
{
  guint64 a = ((const Step *)one)->from, b = ((const Step *)other)->from;

  return (a > b) - (a < b);
}

/* The contour runs on both sides of the loops; `inward` says which is kept. */
static void
join_steps (Marcher *self, const InkCrossings *crossings, gboolean inward, InkPolylines *out)
{
  if (self->steps.count)
    ink_sort (self->steps.at, self->steps.count, sizeof (Step), by_start);
  for (gsize i = 0; i < self->steps.count; i++)
    {
      Step *step = &self->steps.at[i];
      gboolean is_kept =
          !step->is_used && ink_crossings_surround (crossings, step->start) == inward;
      gsize first = out->points.count;

      for (; step && !step->is_used; step = bsearch (&(Step){ .from = step->to }, self->steps.at,
                                                     self->steps.count, sizeof (Step), by_start))
        {
          step->is_used = TRUE;
          if (is_kept)
            (void)ink_list_push (self->job, &out->points, step->start);
        }
      for (gsize a = first, b = out->points.count; inward && a + 1 < b; a++, b--)
        {
          InkVec swapped = out->points.at[a];

          out->points.at[a] = out->points.at[b - 1];
          out->points.at[b - 1] = swapped;
        }
      ink_polylines_end (self->job, out, first, TRUE);
    }
}

void
ink_offset_loops (InkJob *job, InkPolylines *loops, float distance, float finest)
{
  float level = MAX (fabsf (distance), INK_MIN_OFFSET), detail = MIN (level, finest),
        cell = detail < 12   ? 0.5f
               : detail < 40 ? 1
                             : 2;
  Marcher marcher = { job,
                      ink_square_over (ink_polylines_box (loops, level + 2 * cell),
                                       LEAF_CELLS * cell),
                      cell,
                      level,
                      { 0 } };
  InkSegments segments = ink_segments_of (job, loops);
  InkCrossings crossings = ink_crossings_of (job, &segments);

  ink_polylines_clear (loops);
  ink_nearest_search (job, marcher.grid, segments.at, segments.count,
                      &(InkNearestSearch){ LEAF_CELLS * cell, level, level, march_leaf, &marcher });
  if (!ink_job_stopped (job))
    join_steps (&marcher, &crossings, distance < 0, loops);

  g_autofree float *rank = ink_polylines_rank (job, loops);
  if (!ink_job_stopped (job))
    ink_polylines_keep (loops, rank, TOLERANCE);
  g_free (marcher.steps.at);
  g_free (crossings.at);
  g_free (segments.at);
}

void
ink_offset_smoothly (InkJob *job, InkPolylines *loops, float distance, float smoothing)
{
  float outward = MAX (distance, INK_MIN_OFFSET);

  if (distance < 0 || (distance > 0 && smoothing == 0))
    ink_offset_loops (job, loops, distance > 0 || smoothing == 0 ? distance : distance - outward,
                      INFINITY);
  if (smoothing > 0)
    {
      smoothing = MAX (smoothing, INK_MIN_OFFSET);
      ink_offset_loops (job, loops, outward + smoothing, outward);
      ink_offset_loops (job, loops, -smoothing, outward);
    }
}

void
ink_tidy_loops (InkPolylines *loops, gboolean keeps_holes)
{
  gsize kept = 0;

  for (gsize i = 0; i < loops->lines.count; i++)
    {
      InkSpan loop = loops->lines.at[i];
      const InkVec *point = loops->points.at + loop.first;
      double area = 0;

      for (int k = 2; k < loop.count; k++)
        area += ((double)point[k - 1].x - point[0].x) * ((double)point[k].y - point[0].y)
                - ((double)point[k - 1].y - point[0].y) * ((double)point[k].x - point[0].x);
      if (area > 0 || (area < 0 && keeps_holes))
        loops->lines.at[kept++] = loop;
    }
  loops->lines.count = kept;
}
