#include "centerlines.h"

#include "lines/thinning.h"

#define FAINTEST_INK 16
/* Pencil beside black ink must not be taken for paper. */
#define DARKEST_PAPER 70
#define STROKES_PER_TASK 256

/* Otsu's: the level that parts paper from ink with the most variance between the two. */
static double
parting_level (const gsize count[256], double total, double sum)
{
  double below = 0, sum_below = 0, best = 0, level = 0;

  for (int i = 0; i < 255; i++)
    {
      below += (double)count[i];
      sum_below += i * (double)count[i];
      if (below == 0 || below == total)
        continue;

      double paper = sum_below / below, ink = (sum - sum_below) / (total - below),
             between = below * (total - below) * (ink - paper) * (ink - paper);
      if (between > best)
        {
          best = between;
          level = (paper + ink) / 2;
        }
    }
  return level;
}

static int
ink_level (const InkLineMap *darkness, float detail)
{
  gsize size = ink_framed_size (darkness->width, darkness->height), count[256] = { 0 }, below = 0;
  double sum = 0;
  int grain = 0;

  for (gsize i = 0; i < size; i++)
    count[darkness->weight[i]]++;
  for (int i = 0; i < 256; i++)
    sum += i * (double)count[i];
  while ((below += count[grain]) < size * 7 / 10)
    grain++;

  double parting = parting_level (count, (double)size, sum),
         level = MAX (MIN (0.7 * parting, DARKEST_PAPER), MIN (2.5 * grain, 1.5 * parting));
  return (int)CLAMP (level * exp2 (3 * (0.5 - detail)), FAINTEST_INK, 230);
}

static void
mark_ink (const guint8 *restrict darkness, guint8 level, guint8 *restrict is_ink, gsize size)
{
  for (gsize i = 0; i < size; i++)
    is_ink[i] = darkness[i] >= level;
}

InkLineMap *
ink_centerlines_new (InkJob *job, const InkLineMap *darkness, float detail)
{
  InkLineMap *map = ink_line_map_new (job, darkness->width, darkness->height);
  int level = ink_level (darkness, detail);

  if (!map)
    return NULL;
  mark_ink (darkness->weight, (guint8)level, map->weight,
            ink_framed_size (map->width, map->height));
  ink_line_map_fill_pinholes (map);
  ink_line_map_thin (job, map, 1);
  return map;
}

static float
darkness_at (const InkLineMap *darkness, InkVec at)
{
  if (!(at.x >= 0 && at.y >= 0 && at.x < (float)darkness->width && at.y < (float)darkness->height))
    return 0;

  int x = (int)(at.x + 0.5f), y = (int)(at.y + 0.5f);
  float u = at.x + 0.5f - (float)x, v = at.y + 0.5f - (float)y;
  const guint8 *upper = darkness->weight + ink_framed_index (darkness->stride, x - 1, y - 1),
               *lower = upper + darkness->stride;
  return (1 - v) * ((1 - u) * upper[0] + u * upper[1]) + v * ((1 - u) * lower[0] + u * lower[1]);
}

/* How far it is to where the ink is half as dark; NaN if another stroke joins that way. */
static float
distance_to_side (const InkLineMap *darkness, InkVec from, InkVec way, int max)
{
  float last = darkness_at (darkness, from), half = last / 2;

  for (int step = 1; step <= max; step++)
    {
      float next = darkness_at (darkness, ink_plus (from, ink_times (way, (float)step)));

      if (next < half)
        return (float)step - (half - next) / (last - next);
      last = next;
    }
  return NAN;
}

static void
centre_stroke (InkStrokes *strokes, InkSpan line, const InkLineMap *darkness)
{
  InkVec *point = strokes->set.points.at + line.first;

  for (int i = 0, n = line.count; i < n; i++)
    {
      InkVec way = ink_unit (ink_minus (point[line.closed ? (i + 3) % n : MIN (i + 3, n - 1)],
                                        point[line.closed ? (i + 3 * n - 3) % n : MAX (i - 3, 0)]));
      InkVec aside = { -way.y, way.x };
      int max = 3 + (int)(1.3f * strokes->weight.at[line.first + i]);
      float shift = (distance_to_side (darkness, point[i], aside, max)
                     - distance_to_side (darkness, point[i], ink_times (aside, -1), max))
                    / 2;

      if (fabsf (shift) < 1.5f)
        point[i] = ink_plus (point[i], ink_times (aside, shift));
    }
}

typedef struct
{
  InkStrokes *strokes;
  const InkLineMap *darkness;
} Centring;

static void
centre_some (int task, InkScratch *scratch, gpointer data)
{
  const Centring *self = data;
  const InkPolylines *set = &self->strokes->set;
  gsize first = (gsize)task * STROKES_PER_TASK;

  for (gsize i = first; i < MIN (first + STROKES_PER_TASK, set->lines.count); i++)
    centre_stroke (self->strokes, set->lines.at[i], self->darkness);
}

void
ink_centre_strokes (InkJob *job, InkStrokes *strokes, const InkLineMap *darkness)
{
  ink_job_for_each (job, (int)(strokes->set.lines.count / STROKES_PER_TASK) + 1, centre_some,
                    &(Centring){ strokes, darkness });
}
