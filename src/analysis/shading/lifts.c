#include "lifts.h"

#include "portable.h"
#include "quantile.h"
#include "tour.h"

/* Below this diameter, a dot is no larger than the pen's own. */
#define SMALLEST_SPIRAL 1.02f
/* Between a spiral's turns, so that they overlap a little. */
#define PITCH 0.85f
#define POINTS_PER_TURN 8
/* A link's first widths lie under the round ends that the strokes had. */
#define FREE_LINK 1.0f
#define MOST_RETRACTED 0.3f

static float
length_of (const InkPolylines *lines, InkSpan line)
{
  float length = 0;

  for (gsize i = line.first + 1; i < line.first + line.count; i++)
    length += ink_distance (lines->points.at[i - 1], lines->points.at[i]);
  return length;
}

/* Sets the `count` smallest values to 0, and the others to 1. */
static void
pick_smallest (InkJob *job, float *values, gsize total, gsize count)
{
  g_autofree float *sorted = ink_job_new (job, float, total);

  if (!sorted)
    return;
  for (gsize i = 0; i < total; i++)
    sorted[i] = values[i];
  ink_quantile (sorted, total, 0);

  float limit = count ? sorted[count - 1] : -INFINITY;
  for (gsize i = 0; i < total; i++)
    count -= values[i] < limit;
  for (gsize i = 0; i < total; i++)
    values[i] = values[i] < limit || (values[i] == limit && count && count--) ? 0 : 1;
}

/* From the end `entry` on, without so much at each end. */
static void
add_retracted (InkJob *job, const InkPolylines *lines, int entry, const float links[2],
               InkVecs *points)
{
  InkSpan line = lines->lines.at[entry / 2];
  const InkVec *point = lines->points.at + line.first + (entry % 2 ? line.count - 1 : 0);
  gssize step = entry % 2 ? -1 : 1;
  float length = length_of (lines, line), passed = 0,
        from = CLAMP ((links[0] - FREE_LINK) / 2, 0, MOST_RETRACTED * length),
        to = length - CLAMP ((links[1] - FREE_LINK) / 2, 0, MOST_RETRACTED * length);

  if (length == 0)
    (void)ink_list_push (job, points, *point);
  for (int i = 1; i < line.count && passed < to; i++, point += step)
    {
      float side = ink_distance (*point, point[step]) + 1e-6f;

      if (passed <= from && from < passed + side)
        (void)ink_list_push (job, points, ink_lerp (*point, point[step], (from - passed) / side));
      if (from < passed + side)
        (void)ink_list_push (job, points,
                             ink_lerp (*point, point[step], MIN ((to - passed) / side, 1.0f)));
      passed += side;
    }
}

/* The pen stays down for the shortest moves of a short tour. Each stroke gives up as much of its
 * end as the link adds, so the tone stays. */
void
ink_strokes_chain (InkJob *job, InkPolylines *lines, gsize most)
{
  gsize count = lines->lines.count, first = 0;

  if (count <= most)
    return;

  g_autofree InkVec *ends = ink_job_new (job, InkVec, 2 * count);
  g_autofree float *lifts = ink_job_new (job, float, count);
  InkPolylines chained = { 0 };

  if (ink_job_stopped (job))
    return;
  for (gsize i = 0; i < 2 * count; i++)
    ends[i] =
        lines->points.at[lines->lines.at[i / 2].first + i % 2 * (lines->lines.at[i / 2].count - 1)];

  g_autofree int *order = ink_tour_new (job, ends, (int)count);
  if (ink_job_stopped (job))
    return;
  for (gsize i = 0; i + 1 < count; i++)
    lifts[i] = ink_distance (ends[order[2 * i + 1]], ends[order[2 * i + 2]]);
  pick_smallest (job, lifts, count - 1, count - most);
  lifts[count - 1] = 1;

  float links[2] = { 0, 0 };
  for (gsize i = 0; i < count && !ink_job_stopped (job); i++, links[0] = links[1])
    {
      links[1] = lifts[i] ? 0 : ink_distance (ends[order[2 * i + 1]], ends[order[2 * i + 2]]);
      add_retracted (job, lines, order[2 * i], links, &chained.points);
      if (!lifts[i])
        continue;
      ink_polylines_end (job, &chained, first, FALSE);
      first = chained.points.count;
    }
  ink_polylines_clear (lines);
  *lines = chained;
}

void
ink_strokes_keep_longest (InkJob *job, InkPolylines *lines, gsize most)
{
  gsize count = lines->lines.count;
  g_autofree float *is_kept = count > most ? ink_job_new (job, float, count) : NULL;
  InkPolylines kept = { 0 };

  if (!is_kept)
    return;
  for (gsize i = 0; i < count; i++)
    is_kept[i] = length_of (lines, lines->lines.at[i]);
  pick_smallest (job, is_kept, count, count - most);
  for (gsize i = 0; i < count && !ink_job_stopped (job); i++)
    {
      InkSpan line = lines->lines.at[i];
      gsize first = kept.points.count;

      for (int k = 0; is_kept[i] && k < line.count; k++)
        (void)ink_list_push (job, &kept.points, lines->points.at[line.first + k]);
      ink_polylines_end (job, &kept, first, line.closed);
    }
  ink_polylines_clear (lines);
  *lines = kept;
}

/* Once round the rim, and then inwards until the pen covers the middle. */
void
ink_strokes_add_spiral (InkJob *job, InkVec centre, float diameter, float turn, InkPolylines *lines)
{
  gsize first = lines->points.count;
  float rim = (diameter - 1) / 2, turns = 1 + MAX (rim - 0.35f, 0.0f) / PITCH * (rim > 0.5f);
  int per_turn = POINTS_PER_TURN + 2 * (int)rim;

  turns += rim > 0.5f ? 0.5f : 0;
  if (diameter < SMALLEST_SPIRAL)
    (void)ink_list_push (job, &lines->points, centre);
  else
    for (int i = 0; (float)i <= turns * (float)per_turn; i++)
      {
        float done = (float)i / (float)per_turn, angle = 2 * (float)G_PI * (turn + done),
              /* The polygon is to have the circle's area. */
            radius = MAX (1.04f * rim - PITCH * MAX (done - 1, 0.0f), 0.0f);

        (void)ink_list_push (
            job, &lines->points,
            ink_plus (centre, ink_times ((InkVec){ ink_cos (angle), ink_sin (angle) }, radius)));
      }
  ink_polylines_end (job, lines, first, FALSE);
}
