#include "simplify.h"

typedef struct
{
  int from, to;
  float max;
} Stretch;
typedef INK_LIST (Stretch) Stretches;

static int
farthest (const InkVec *point, int count, int from, int to, float *distance)
{
  int found = from;
  float max = -1;

  for (int i = from + 1; i < to; i++)
    {
      InkVec away = ink_from_segment (point[i % count], point[from % count], point[to % count]);

      /* Ties go to the middle, or a long zigzag would take quadratic time. */
      if (ink_dot (away, away) > max || (ink_dot (away, away) == max && i <= (from + to) / 2))
        {
          max = ink_dot (away, away);
          found = i;
        }
    }
  *distance = sqrtf (MAX (max, 0));
  return found;
}

static void
rank_line (InkJob *job, const InkVec *point, InkSpan line, float *rank, Stretches *todo)
{
  int count = line.count;
  float distance, other;

  if (line.closed)
    {
      int far = farthest (point, count, 0, count, &distance);
      int first = farthest (point, count, far, far + count, &distance) % count;

      far += far < first ? count : 0;
      farthest (point, count, first, far, &distance);
      farthest (point, count, far, first + count, &other);
      rank[first] = rank[far % count] = distance = MAX (distance, other);
      (void)ink_list_push (job, todo, (Stretch){ first, far, distance });
      (void)ink_list_push (job, todo, (Stretch){ far, first + count, distance });
    }
  else
    {
      rank[0] = rank[count - 1] = INFINITY;
      (void)ink_list_push (job, todo, (Stretch){ 0, count - 1, INFINITY });
    }

  while (todo->count)
    {
      Stretch stretch = todo->at[--todo->count];

      if (stretch.to - stretch.from < 2)
        continue;
      int split = farthest (point, count, stretch.from, stretch.to, &distance);

      rank[split % count] = distance = MIN (distance, stretch.max);
      (void)ink_list_push (job, todo, (Stretch){ stretch.from, split, distance });
      (void)ink_list_push (job, todo, (Stretch){ split, stretch.to, distance });
    }
}

float *
ink_polylines_rank (InkJob *job, const InkPolylines *set)
{
  float *rank = ink_job_new (job, float, set->points.count);
  Stretches todo = { 0 };

  for (gsize i = 0; i < set->lines.count && !ink_job_stopped (job); i++)
    {
      InkSpan line = set->lines.at[i];

      rank_line (job, set->points.at + line.first, line, rank + line.first, &todo);
    }
  g_free (todo.at);
  return rank;
}

void
ink_polylines_keep (InkPolylines *set, const float *rank, float min)
{
  gsize points = 0, lines = 0;

  for (gsize i = 0; i < set->lines.count; i++)
    {
      InkSpan line = set->lines.at[i];
      gsize first = points;

      for (gsize k = line.first; k < line.first + line.count; k++)
        if (rank[k] > min)
          set->points.at[points++] = set->points.at[k];
      if (points > first)
        set->lines.at[lines++] = (InkSpan){ first, (int)(points - first), line.closed, 0 };
    }
  set->points.count = points;
  set->lines.count = lines;
}
