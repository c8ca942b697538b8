#include "corners.h"

#include "portable.h"

/* In radians. */
#define MIN_TURN 0.8f
#define BLUNT_TURN 0.3f
#define BLUNT_REACH 7

static float
turn_at (const InkVec *point, InkSpan line, int i, int reach)
{
  int count = line.count;

  if (!line.closed && (i < reach || i + reach >= count))
    return 0;

  InkVec in = ink_minus (point[i], point[(i + count - reach) % count]),
         out = ink_minus (point[(i + reach) % count], point[i]);
  /* Most points are nearly straight, and ink_atan2() is slow. */
  if (fabsf (ink_cross (in, out)) < 0.1f * ink_dot (in, out))
    return 0;
  return fabsf (ink_atan2 (ink_cross (in, out), ink_dot (in, out)));
}

static gboolean
turns_most (const InkVec *point, InkSpan line, int i, int reach, float turn)
{
  for (int k = 1; k <= reach; k++)
    if (turn_at (point, line, (i + line.count - k) % line.count, reach) >= turn
        || turn_at (point, line, (i + k) % line.count, reach) > turn)
      return FALSE;
  return TRUE;
}

static gboolean
is_sharp (const InkVec *point, InkSpan line, int i, int reach)
{
  float turn = turn_at (point, line, i, reach);

  /* An arc turns twice as much over twice the reach; a corner hardly more. */
  if (turn < MIN_TURN
      || (turn < 2 * MIN_TURN && 4 * reach < line.count
          && turn_at (point, line, i, 2 * reach) > 1.6f * turn))
    return FALSE;
  return turns_most (point, line, i, reach, turn);
}

void
ink_line_find_corners (const InkVec *point, InkSpan line, int reach, guint8 *is_corner)
{
  for (int i = 0; i < line.count; i++)
    is_corner[i] = line.count > 3 * reach && is_sharp (point, line, i, reach);
  if (!line.closed)
    is_corner[0] = is_corner[line.count - 1] = TRUE;
}

void
ink_line_add_blunt_corners (const InkVec *point, InkSpan line, guint8 *is_corner)
{
  for (int i = 0; i < line.count && line.count > 4 * BLUNT_REACH; i++)
    {
      float turn = turn_at (point, line, i, BLUNT_REACH),
            wider = turn > BLUNT_TURN ? turn_at (point, line, i, 2 * BLUNT_REACH) : 0;
      gboolean is_free = wider > 0.8f * turn && wider < 1.2f * turn;

      for (int k = -BLUNT_REACH; is_free && k <= BLUNT_REACH; k++)
        is_free = !is_corner[(i + line.count + k) % line.count];
      is_corner[i] |= is_free && turns_most (point, line, i, BLUNT_REACH, turn);
    }
}

static void
relax (InkVec *point, int count, const guint8 *is_corner, int passes)
{
  for (int pass = 0; pass < 2 * passes; pass++)
    {
      InkVec first = point[0], before = point[count - 1];

      for (int i = 0; i < count; i++)
        {
          InkVec own = point[i], after = i + 1 < count ? point[i + 1] : first;

          if (!is_corner[i])
            point[i] = ink_lerp (own, ink_lerp (before, after, 0.5f), 0.5f);
          before = own;
        }
    }
}

void
ink_line_smooth (InkVec *point, InkSpan line, const guint8 *is_corner, int passes, InkVec *spare)
{
  /* A small loop would lose its size before the correction could give it back. */
  passes = (int)MIN (passes, (gint64)line.count * line.count / 64);
  for (int i = 0; i < line.count; i++)
    spare[i] = point[i];
  relax (point, line.count, is_corner, passes);
  /* What smoothing took away, smoothed in its turn, is the shrinkage. */
  for (int i = 0; i < line.count; i++)
    spare[i] = ink_minus (spare[i], point[i]);
  relax (spare, line.count, is_corner, passes);
  for (int i = 0; i < line.count; i++)
    point[i] = ink_plus (point[i], spare[i]);
}

static InkVec *
point_at (InkVec *point, InkSpan line, int i)
{
  return &point[(i + line.count) % line.count];
}

static void
sharpen (InkVec *point, InkSpan line, int i, int rounded, int reach)
{
  InkVec from[2], way[2];

  for (int side = 0; side < 2; side++)
    {
      int sign = side ? 1 : -1;
      InkVec distant = *point_at (point, line, i + sign * reach);

      from[side] = *point_at (point, line, i + sign * rounded);
      way[side] = ink_unit (ink_minus (from[side], distant));
      if (ink_length (ink_from_segment (*point_at (point, line, i + sign * (reach + rounded) / 2),
                                        from[side], distant))
          > 0.4f)
        return;
    }

  float sine = ink_cross (way[0], way[1]);
  InkVec corner = ink_plus (
      from[0], ink_times (way[0], ink_cross (ink_minus (from[1], from[0]), way[1]) / sine));
  if (!(fabsf (sine) > 0.4f
        && ink_distance (corner, point[i]) < 0.7f * ink_distance (from[0], point[i])))
    return;
  for (int k = 1 - rounded; k < rounded; k++)
    *point_at (point, line, i + k) =
        ink_lerp (corner, from[k > 0], (float)ABS (k) / (float)rounded);
}

void
ink_line_sharpen_corners (InkVec *point, InkSpan line, const guint8 *is_corner, int rounded)
{
  int reach = 2 * rounded + 4;

  for (int i = 0; i < line.count && line.count > 2 * reach; i++)
    if (is_corner[i] && (line.closed || (i >= reach && i + reach < line.count)))
      sharpen (point, line, i, rounded, reach);
}
