#include "junctions.h"

#include "axis.h"

/* In points: how far a junction reaches; and how many beside it give a curve that passes through,
 * and one that ends. */
#define JUNCTION 4
#define BESIDE 12
#define PULLED 8
#define BEHIND 18
/* In pixels: how far those may be off that curve, and how far an end may run on beside its host. */
#define OFF_CURVE 0.5f
#define LONGEST_TANGENT 22
#define TOUCHING 1.6f

/* Over a chord. */
typedef struct
{
  InkVec origin, way;
  double terms[3];
} Parabola;

static float
along (const Parabola *self, InkVec point)
{
  return ink_dot (self->way, ink_minus (point, self->origin));
}

static InkVec
parabola_at (const Parabola *self, float x)
{
  float y = (float)(self->terms[0] + x * (self->terms[1] + x * self->terms[2]));

  return ink_plus (self->origin, (InkVec){ self->way.x * x - self->way.y * y,
                                           self->way.y * x + self->way.x * y });
}

/* Returns whether it passes near all of them. */
static gboolean
fit_parabola (const InkVec *points, int count, Parabola *out)
{
  double system[3][4] = { 0 };

  *out = (Parabola){ ink_lerp (points[0], points[count - 1], 0.5f),
                     ink_unit (ink_minus (points[count - 1], points[0])),
                     { 0 } };
  for (int i = 0; i < count; i++)
    {
      double x = along (out, points[i]),
             powers[4] = { 1, x, x * x, ink_cross (out->way, ink_minus (points[i], out->origin)) };

      for (int k = 0; k < 12; k++)
        system[k / 4][k % 4] += powers[k / 4] * powers[k % 4];
    }
  for (int i = 0; i < 3; i++)
    for (int k = 0; k < 3; k++)
      for (int j = 3; k != i && j >= i; j--)
        system[k][j] -= system[k][i] / (system[i][i] + 1e-9) * system[i][j];
  for (int i = 0; i < 3; i++)
    out->terms[i] = system[i][3] / (system[i][i] + 1e-9);
  for (int i = 0; i < count; i++)
    if (!(ink_distance (points[i], parabola_at (out, along (out, points[i]))) < OFF_CURVE))
      return FALSE;
  return TRUE;
}

/* Whether the two halves are straight, and at an angle. */
static gboolean
is_corner (const InkVec *beside, const Parabola *curve)
{
  InkMoments halves[2] = { 0 };
  float off_curve = 0;

  for (int k = 0; k < 2 * BESIDE; k++)
    {
      InkVec off = ink_minus (beside[k], parabola_at (curve, along (curve, beside[k])));

      ink_moments_add (&halves[k / BESIDE], beside[k]);
      off_curve += ink_dot (off, off) / BESIDE;
    }

  InkAxis one = ink_moments_axis (halves[0]), other = ink_moments_axis (halves[1]);
  return fabsf (ink_cross (one.way, other.way)) > 0.15f
         && one.across + other.across < 1.2f * off_curve;
}

gboolean
ink_line_cross_junction (InkVec *point, InkSpan line, int from, int to)
{
  InkVec beside[2 * BESIDE];
  Parabola curve;

  if (line.closed ? line.count < 4 * BESIDE + to - from
                  : from < BESIDE || to + BESIDE >= line.count)
    return FALSE;
  for (int k = 0; k < 2 * BESIDE; k++)
    beside[k] = point[((k < BESIDE ? from : to + 1) + k - BESIDE + line.count) % line.count];
  if (!fit_parabola (beside, 2 * BESIDE, &curve) || is_corner (beside, &curve))
    return FALSE;

  float first = along (&curve, beside[BESIDE - 1]), last = along (&curve, beside[BESIDE]);
  for (int i = from; i <= to; i++)
    point[i % line.count] = parabola_at (
        &curve, first + (last - first) * (float)(i - from + 1) / (float)(to - from + 2));
  return TRUE;
}

InkSpan
ink_strokes_line_of (const InkStrokes *strokes, gsize point)
{
  gsize low = 0;

  for (gsize high = strokes->set.lines.count; high - low > 1;)
    *(strokes->set.lines.at[(low + high) / 2].first <= point ? &low : &high) = (low + high) / 2;
  return strokes->set.lines.at[low];
}

static float
distance_to_host (const InkStrokes *strokes, InkSpan host, gsize near, InkVec at)
{
  const InkVec *point = strokes->set.points.at + host.first;
  float least = INFINITY;

  for (int i = (int)(near - host.first) - 2 * LONGEST_TANGENT, end = i + 4 * LONGEST_TANGENT;
       i < end; i++)
    if (host.closed || (i >= 0 && i + 1 < host.count))
      {
        int k = (i + 2 * LONGEST_TANGENT * host.count) % host.count;

        least =
            MIN (least, ink_length (ink_from_segment (at, point[k], point[(k + 1) % host.count])));
      }
  return least;
}

/* A line that comes in at a shallow angle has become one with its host some way before they meet.
 */
static gboolean
run_in (InkStrokes *strokes, InkJoint joint)
{
  InkSpan line = ink_strokes_line_of (strokes, joint.end),
          host = ink_strokes_line_of (strokes, joint.host);
  InkVec *end = strokes->set.points.at + joint.end, behind[BEHIND];
  gssize inward = joint.end == line.first ? 1 : -1;
  Parabola curve;

  if (line.count < 2 * PULLED + BEHIND || host.first == line.first)
    return FALSE;
  for (int k = 0; k < BEHIND; k++)
    behind[k] = end[inward * (PULLED + BEHIND - 1 - k)];
  if (!fit_parabola (behind, BEHIND, &curve))
    return FALSE;

  float start = along (&curve, behind[BEHIND - 1]), goal = start, least = INFINITY;
  for (int step = 0; step < 2 * (PULLED + LONGEST_TANGENT) && least > 0.25f; step++)
    {
      float x = start + (float)step / 2,
            distance = distance_to_host (strokes, host, joint.host, parabola_at (&curve, x));

      goal = distance < least ? x : goal;
      least = MIN (least, distance);
    }
  if (least > TOUCHING || goal < along (&curve, *end) + 2)
    return FALSE;
  for (int k = 0; k < PULLED; k++)
    end[inward * k] = parabola_at (&curve, goal + (start - goal) * (float)k / PULLED);
  return TRUE;
}

/* A move straight to its host would bend the stroke. */
static void
slide_end (InkStrokes *strokes, InkJoint joint)
{
  InkVec *point = strokes->set.points.at;
  InkSpan line = ink_strokes_line_of (strokes, joint.end);
  gsize inward = MIN (line.count - 1, 3);
  InkVec way = ink_unit (
             ink_minus (point[joint.end],
                        point[joint.end == line.first ? joint.end + inward : joint.end - inward])),
         gap = ink_minus (point[joint.host], point[joint.end]);

  for (gsize k = joint.host - MIN (joint.host, JUNCTION);
       k <= joint.host + JUNCTION && k < strokes->set.points.count; k++)
    if ((k < line.first || k >= line.first + line.count)
        && ink_distance (point[k], point[joint.host]) < JUNCTION + 1
        && fabsf (ink_cross (way, ink_minus (point[k], point[joint.end])))
               < fabsf (ink_cross (way, gap)) - 0.2f)
      gap = ink_minus (point[k], point[joint.end]);
  point[joint.end] = ink_plus (
      point[joint.end],
      fabsf (ink_cross (way, gap)) > 1.2f ? gap : ink_times (way, MAX (ink_dot (way, gap), -0.9f)));
}

void
ink_strokes_reach_hosts (InkStrokes *strokes)
{
  for (gsize i = 0; i < strokes->joints.count; i++)
    if (!run_in (strokes, strokes->joints.at[i]))
      slide_end (strokes, strokes->joints.at[i]);
}
