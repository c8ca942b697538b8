/* A hull holds all of its points, and its outline does not cross itself. */
#include "hull.h"
#include "input.h"

static InkPoint
corner_of (const InkPolylines *loops, InkSpan loop, int index)
{
  InkVec at = loops->points.at[loop.first + index % loop.count];

  return (InkPoint){ (int)at.x, (int)at.y };
}

static gboolean
holds (const InkPolylines *loops, InkPoint point)
{
  int winding = 0;

  for (gsize i = 0; i < loops->lines.count; i++)
    for (int k = 0; k < loops->lines.at[i].count; k++)
      {
        InkPoint a = corner_of (loops, loops->lines.at[i], k),
                 b = corner_of (loops, loops->lines.at[i], k + 1);
        gint64 turn = ink_orientation (a, b, point);

        if (turn == 0
            && MAX (ink_distance_squared (a, point), ink_distance_squared (b, point))
                   <= ink_distance_squared (a, b))
          return TRUE;
        winding += (a.y <= point.y && point.y < b.y && turn > 0)
                   - (b.y <= point.y && point.y < a.y && turn < 0);
      }
  return winding > 0;
}

static gboolean
parts (InkPoint a, InkPoint b, InkPoint one, InkPoint other)
{
  return (__int128)ink_orientation (a, b, one) * ink_orientation (a, b, other) < 0;
}

static void
assert_simple (const InkPolylines *loops, InkSpan loop)
{
  for (int i = 0; i < loop.count; i++)
    for (int k = 0; k < i; k++)
      {
        InkPoint a = corner_of (loops, loop, i), b = corner_of (loops, loop, i + 1),
                 c = corner_of (loops, loop, k), d = corner_of (loops, loop, k + 1);

        g_assert_false (ink_same_point (a, c) || (parts (a, b, c, d) && parts (c, d, a, b)));
      }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  Input in = { data, size };
  /* Floats hold these coordinates exactly. */
  int range = take_range (&in, 24);
  InkHullOptions options = { .concavity = take_share (&in), .unit = 1 };
  g_autofree InkPoint *points = g_new (InkPoint, size + 1);
  g_auto (InkPolylines) loops = { 0 };
  gsize count = 0;

  options.spacing = take (&in, 3);
  options.has_holes = take (&in, 1);
  options.group_distance = take (&in, 1) ? range / 2.0 * take_share (&in) : 0;
  for (; in.left; count++)
    {
      points[count].x = take (&in, range) - range / 2;
      points[count].y = take (&in, range) - range / 2;
    }

  g_autofree InkPoint *shuffled = g_memdup2 (points, sizeof *points * (count + 1));
  ink_hull (&(InkJob){ 0 }, shuffled, count, &options, &loops);
  for (gsize i = 0; i < count; i++)
    g_assert_true (holds (&loops, points[i]));
  for (gsize i = 0; i < loops.lines.count; i++)
    assert_simple (&loops, loops.lines.at[i]);
  return 0;
}
