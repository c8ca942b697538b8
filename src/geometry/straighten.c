#include "straighten.h"

/* Stairs lie up to half a pixel from their line, and a fitted line is a little off. */
#define STAIR_HEIGHT 0.68f
/* A curve is straight for a while too. Such a run must be this long, unless it joins two corners.
 */
#define SHORTEST_RUN 40
/* Thinning rounds off this many points at a corner. */
#define ROUNDED 2
/* Points that are finer than stairs show a curve by so little. */
#define GENTLEST_BULGE 0.22f

typedef struct
{
  InkVec *point;
  const float *slack;
  int count;
} Ring;

typedef struct
{
  InkVec through, normal;
} Line;

static InkVec *
at (Ring ring, int i)
{
  return &ring.point[i < ring.count ? i : i - ring.count];
}

static float
slack_at (Ring ring, int i)
{
  return ring.slack ? ring.slack[at (ring, i) - ring.point] : STAIR_HEIGHT;
}

static float
miss (Line line, InkVec point)
{
  return ink_dot (ink_minus (point, line.through), line.normal);
}

/* How far the middle half of a run lies to one side of the rest. */
static float
bulge (Ring ring, int from, int to, Line line)
{
  float sum[2] = { 0 }, total[2] = { 1e-6f, 1e-6f };

  for (int i = from + ROUNDED; i <= to - ROUNDED; i++)
    {
      int is_inner = 2 * ABS (2 * i - from - to) < to - from;
      float trust = 1 / (slack_at (ring, i) * slack_at (ring, i));

      sum[is_inner] += trust * miss (line, *at (ring, i));
      total[is_inner] += trust;
    }
  return sum[1] / total[1] - sum[0] / total[0];
}

static gboolean
fit_line (Ring ring, int from, int to, Line *line)
{
  InkVec origin = *at (ring, from), way = ink_unit (ink_minus (*at (ring, to), origin));
  double n = 0, u = 0, v = 0, uu = 0, uv = 0;

  for (int i = from + ROUNDED; i <= to - ROUNDED; i++)
    {
      InkVec own = ink_minus (*at (ring, i), origin);
      double along = ink_dot (way, own), aside = ink_cross (way, own),
             trust = STAIR_HEIGHT / slack_at (ring, i);

      trust *= trust;
      n += trust;
      u += trust * along;
      v += trust * aside;
      uu += trust * along * along;
      uv += trust * along * aside;
    }
  if (n * uu - u * u < 1)
    return FALSE;

  InkVec side = { -way.y, way.x };
  line->through = ink_plus (
      origin, ink_plus (ink_times (way, (float)(u / n)), ink_times (side, (float)(v / n))));
  line->normal =
      ink_unit (ink_minus (side, ink_times (way, (float)((n * uv - u * v) / (n * uu - u * u)))));
  for (int i = from; i <= to; i++)
    if (fabsf (miss (*line, *at (ring, i)))
        > MAX (i < from + ROUNDED || i > to - ROUNDED ? 2 * STAIR_HEIGHT : 0, slack_at (ring, i)))
      return FALSE;
  return !ring.slack || fabsf (bulge (ring, from, to, *line)) < GENTLEST_BULGE;
}

/* The end of the longest straight run from `from` that is long enough; or `from`. */
static int
longest_run (Ring ring, int from, int to, Line *line)
{
  int end = from;
  Line found;

  for (int step = SHORTEST_RUN, grows = TRUE; step > 1 && end < to;
       step = grows ? 2 * step : step / 2)
    if (end + step <= to && fit_line (ring, from, end + step, &found))
      {
        end += step;
        *line = found;
      }
    else if (end == from)
      break;
    else
      grows = FALSE;
  return end;
}

static void
straighten_between (Ring ring, int from, int to, int shortest_side)
{
  Line line;
  gboolean is_whole =
      to - from > MAX (3 * ROUNDED, shortest_side) && fit_line (ring, from, to, &line);

  while (from < to)
    {
      int end = is_whole ? to : longest_run (ring, from, to, &line);

      for (int i = from; end > from && i <= end; i++)
        *at (ring, i) =
            ink_minus (*at (ring, i), ink_times (line.normal, miss (line, *at (ring, i))));
      from = end > from ? end : from + SHORTEST_RUN / 10;
    }
}

void
ink_line_straighten (InkVec *point, InkSpan line, const guint8 *is_corner, int shortest_side,
                     const float *slack)
{
  int start = 0, sides = ink_span_sides (line);

  while (start < line.count - 1 && !is_corner[start])
    start++;
  for (int from = start, to = start + 1; to <= start + sides; to++)
    if (to == start + sides || is_corner[to % line.count])
      {
        straighten_between ((Ring){ point, slack, line.count }, from, to, shortest_side);
        from = to;
      }
}
