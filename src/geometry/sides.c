/* A line is first cut into sides that are straight within its slack. A curve then has short sides
 * and small turns. A turn that no curve could make between sides so long is a corner. */
#include "sides.h"

#include "axis.h"
#include "corners.h"
#include "portable.h"
#include "simplify.h"

/* In slacks: how far a side's points lie from its axis as a rule, and at most. */
#define SCATTER 0.36f
#define OUTLIER 1.8f
/* An arc whose chords stray by one slack turns by 4 slacks over each one's length. */
#define CORNER_TURN 5.5f
/* In radians: this is always a corner. */
#define SHARP_TURN 1.9f
/* In pixels. Antialiasing cuts a corner off by a side up to so long; and leaves its tip, whatever
 * the angle, about half this wide. */
#define LONGEST_CHAMFER 3.6f
#define BLUR 0.5f
#define SHORTEST_STRAIGHT 6.0f
/* So many points of a curve give its direction at a corner. */
#define TANGENT_POINTS 6

typedef struct
{
  /* Its points. In a loop they may lie past the end. */
  int from, to;
  InkAxis axis;
  float length;
  /* At its start. */
  float turn;
  gboolean is_corner, is_straight;
} Side;

typedef struct
{
  InkJob *job;
  const InkVec *point;
  InkSpan line;
  float slack;
  INK_LIST (Side) sides;
  InkDraughted out;
} Draught;

static InkVec
point_at (const Draught *self, int i)
{
  return self->point[(i + self->line.count) % self->line.count];
}

static Side *
side_at (const Draught *self, int k)
{
  return &self->sides.at[(k + self->sides.count) % self->sides.count];
}

/* Its end points may lie on a rounded corner, and count only if there are few others. */
static Side
side_through (const Draught *self, int from, int to)
{
  int trim = to - from >= 7 ? 2 : to - from >= 3;
  InkVec chord = ink_minus (point_at (self, to), point_at (self, from));
  InkMoments sums = { 0 };

  for (int i = from + trim; i <= to - trim; i++)
    ink_moments_add (&sums, point_at (self, i));

  Side side = { from, to, ink_moments_axis (sums), .length = ink_length (chord) };
  if (ink_dot (side.axis.way, chord) < 0)
    side.axis.way = ink_times (side.axis.way, -1);
  return side;
}

static gboolean
is_flat (const Draught *self, const Side *side)
{
  if (sqrtf (side->axis.across) > SCATTER * self->slack)
    return FALSE;
  for (int i = side->from; i <= side->to; i++)
    if (fabsf (ink_axis_offset (side->axis, point_at (self, i)))
        > OUTLIER * self->slack + (i == side->from || i == side->to ? BLUR / 4 : 0))
      return FALSE;
  /* Or it goes there and back. */
  return side->length > 0.5f * (float)(side->to - side->from);
}

static void
cut (Draught *self, const float *rank)
{
  int count = self->line.count, first = 0;

  for (int i = 1; self->line.closed && i < count; i++)
    first = rank[i] > rank[first] ? i : first;
  self->sides.count = 0;
  for (int from = first, to = first + 1, end = first + ink_span_sides (self->line); to <= end; to++)
    if (to == end || rank[to % count] > self->slack)
      {
        (void)ink_list_push (self->job, &self->sides, side_through (self, from, to));
        from = to;
      }
}

/* Cutting at the farthest points also cuts at noise. */
static void
rejoin (Draught *self)
{
  Side *sides = self->sides.at;
  gsize count = 1;

  for (gsize k = 1; k < self->sides.count; k++)
    {
      Side both = side_through (self, sides[count - 1].from, sides[k].to);

      if (is_flat (self, &both))
        sides[count - 1] = both;
      else
        sides[count++] = sides[k];
    }
  if (self->line.closed && count > 3)
    {
      Side both = side_through (self, sides[count - 1].from - self->line.count, sides[0].to);

      if (is_flat (self, &both))
        {
          sides[0] = both;
          count--;
        }
    }
  self->sides.count = count;
}

/* How far the middle of a parabola through its points lies from the chord. */
static float
bulge_of (const Draught *self, const Side *side, int margin)
{
  int from = side->from + margin, to = side->to - margin;
  double sum = 0, squares = 1e-9, mean = (to - from + 2.0) / (3.0 * (to - from));

  for (int i = from; i <= to && to - from > 2; i++)
    {
      double place = 2.0 * (i - from) / (to - from) - 1, shape = place * place - mean;

      sum += shape * ink_axis_offset (side->axis, point_at (self, i));
      squares += shape * shape;
    }
  return (float)fabs (sum / squares);
}

static float
turn_between (const Side *one, const Side *other)
{
  return fabsf (ink_atan2 (ink_cross (one->axis.way, other->axis.way),
                           ink_dot (one->axis.way, other->axis.way)));
}

/* The most that a curve along it would turn between its middle and its end. */
static float
bend_of (const Draught *self, const Side *side)
{
  return CORNER_TURN * MAX (self->slack, bulge_of (self, side, 0)) / side->length;
}

static gboolean
turns_sharply (const Draught *self, const Side *one, const Side *other)
{
  return turn_between (one, other) > MIN (bend_of (self, one) + bend_of (self, other), SHARP_TURN);
}

/* How far from the traced line its corner may be. */
static float
lost_tip (const Draught *self, float turn)
{
  return BLUR / MAX (ink_cos (turn / 2), 0.15f) + self->slack;
}

static gboolean
is_chamfer (const Draught *self, int k, int sides)
{
  const Side *before = side_at (self, k - 1), *after = side_at (self, k + sides);
  int from = side_at (self, k)->from, to = from;
  float length = 0, nearest = INFINITY;

  for (int i = 0; i < sides; i++)
    {
      length += side_at (self, k + i)->length;
      to += side_at (self, k + i)->to - side_at (self, k + i)->from;
    }
  if (length > LONGEST_CHAMFER || MIN (before->length, after->length) < 1.2f * length
      || !turns_sharply (self, before, after))
    return FALSE;
  for (int i = from; i < to; i++)
    nearest =
        fminf (nearest, ink_length (ink_from_segment (ink_axes_meet (before->axis, after->axis),
                                                      point_at (self, i), point_at (self, i + 1))));
  return nearest < lost_tip (self, turn_between (before, after)) - self->slack / 2;
}

static void
drop_chamfers (Draught *self)
{
  int count = (int)self->sides.count, kept = 0, left = count;

  /* Until the turns are measured, `is_corner` marks what goes. */
  for (int k = !self->line.closed; k < count; k++)
    for (int sides = 2; sides > 0; sides--)
      if (left >= sides + 2 && (self->line.closed || k + sides < count)
          && !side_at (self, k - 1)->is_corner && !side_at (self, k)->is_corner
          && !side_at (self, k + 1)->is_corner && !side_at (self, k + sides)->is_corner
          && is_chamfer (self, k, sides))
        {
          side_at (self, k)->is_corner = side_at (self, k + sides - 1)->is_corner = TRUE;
          left -= sides;
        }
  for (int k = 0; k < count; k++)
    if (!self->sides.at[k].is_corner)
      self->sides.at[kept++] = self->sides.at[k];
  self->sides.count = kept;
}

/* Where a side runs into a curve, it is straight if it is far too long for that curve. */
static gboolean
is_straight (const Draught *self, const Side *side, const Side *next)
{
  if (side->is_corner && next->is_corner)
    return bulge_of (self, side, 1) < 0.7f * self->slack;
  return side->length > SHORTEST_STRAIGHT
         && (side->is_corner || side->turn * side->length > 14 * self->slack)
         && (next->is_corner || next->turn * side->length > 14 * self->slack)
         && bulge_of (self, side, 1 + (side->to - side->from) / 8) < 0.4f * self->slack;
}

static void
classify (Draught *self)
{
  int count = (int)self->sides.count;

  for (int k = 0; k < count; k++)
    {
      Side *side = side_at (self, k), *before = side_at (self, k - 1);

      side->turn = turn_between (before, side);
      side->is_corner = (!k && !self->line.closed) || turns_sharply (self, before, side);
    }
  for (int k = 0; k < count; k++)
    side_at (self, k)->is_straight = is_straight (self, side_at (self, k), side_at (self, k + 1));
  for (int k = 0; k < count; k++)
    side_at (self, k)->is_corner |=
        side_at (self, k)->is_straight && side_at (self, k - 1)->is_straight;
}

static InkVec
corner_between (const Draught *self, const Side *before, const Side *after)
{
  int reach[2] = { MAX (TANGENT_POINTS, (before->to - before->from) / 3),
                   MAX (TANGENT_POINTS, (after->to - after->from) / 3) };
  Side in = before->is_straight
                ? *before
                : side_through (self, MAX (before->from, before->to - reach[0]), before->to),
       out = after->is_straight
                 ? *after
                 : side_through (self, after->from, MIN (after->to, after->from + reach[1]));
  InkVec tip = ink_axes_meet (in.axis, out.axis), end = point_at (self, before->to),
         start = point_at (self, after->from), middle = ink_lerp (end, start, 0.5f);
  float turn = turn_between (&in, &out);

  /* Where a turn is slight, its place along the line is unsure, and matters little. */
  if (ink_length (ink_from_segment (tip, end, start))
      < MIN (lost_tip (self, turn) + BLUR + self->slack / (turn + 0.01f),
             BLUR + MIN (before->length, after->length) / 2))
    return tip;
  return ink_lerp (ink_axis_nearest (in.axis, middle), ink_axis_nearest (out.axis, middle), 0.5f);
}

static void
emit (Draught *self, InkVec point, guint8 mark)
{
  (void)(ink_list_push (self->job, &self->out.marks, mark)
         && ink_list_push (self->job, &self->out.lines.points, point));
}

/* A straight side reaches into its curve until that has left it by the slack. */
static int
overrun (const Side *straight, const Side *curve)
{
  return MIN ((curve->to - curve->from) / 3, (straight->to - straight->from) / 4);
}

static void
emit_side (Draught *self, int k)
{
  const Side *side = side_at (self, k), *before = side_at (self, k - 1),
             *next = side_at (self, k + 1);
  /* The point next to a corner is on its rounding. */
  int from = side->from + (side->is_corner ? 1 + (side->to - side->from > 3) : 0),
      to = side->to - (next->is_corner && side->to - side->from > 3);

  if (side->is_corner)
    emit (self, k || self->line.closed ? corner_between (self, before, side) : self->point[0],
          INK_CORNER);
  else if (side->is_straight)
    {
      for (to = side->from + overrun (side, before); from < to; from++)
        emit (self, point_at (self, from), 0);
      emit (self, ink_axis_nearest (side->axis, point_at (self, to)), INK_JOINT);
    }
  else if (before->is_straight)
    {
      from -= overrun (before, side);
      emit (self, ink_axis_nearest (before->axis, point_at (self, from++)), INK_JOINT);
    }
  for (; !side->is_straight && from < to; from++)
    emit (self, point_at (self, from), 0);
}

static void
draught_line (Draught *self, const float *rank)
{
  gsize first = self->out.lines.points.count;

  cut (self, rank);
  if (ink_job_stopped (self->job) || !self->sides.at)
    return;
  rejoin (self);
  drop_chamfers (self);
  classify (self);
  if (self->line.closed && self->sides.count < 3)
    for (int i = 0; i < self->line.count; i++)
      emit (self, self->point[i], 0);
  else
    for (gsize k = 0; k < self->sides.count; k++)
      emit_side (self, (int)k);
  if (!self->line.closed)
    emit (self, self->point[self->line.count - 1], INK_CORNER);
  ink_polylines_end (self->job, &self->out.lines, first, self->line.closed);
}

InkDraughted
ink_draught (InkJob *job, const InkPolylines *traced, const float *slack)
{
  g_autofree float *rank = ink_polylines_rank (job, traced);
  Draught self = { .job = job };

  for (gsize i = 0; i < traced->lines.count && !ink_job_stopped (job); i++)
    {
      self.line = traced->lines.at[i];
      self.point = traced->points.at + self.line.first;
      self.slack = slack[i];
      draught_line (&self, rank + self.line.first);
    }
  g_free (self.sides.at);

  g_autofree InkVec *spare = ink_job_new (job, InkVec, self.out.lines.points.count);
  for (gsize i = 0; i < self.out.lines.lines.count && !ink_job_stopped (job); i++)
    {
      InkSpan line = self.out.lines.lines.at[i];

      ink_line_smooth (self.out.lines.points.at + line.first, line, self.out.marks.at + line.first,
                       (int)CLAMP (15 * slack[i], 1, 16), spare);
    }
  return self.out;
}

void
ink_draughted_clear (InkDraughted *draughted)
{
  ink_polylines_clear (&draughted->lines);
  g_free (draughted->marks.at);
}
