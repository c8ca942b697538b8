/* The rules for strokes with a width. Each arm of a junction is read where it has left the others:
 *
 *     a ──__        __── c      Two strokes that cross at a low angle thin to two forks.
 *            >────<             Their arms are in line, a with d and b with c.
 *     b ──‾‾        ‾‾── d
 */
#include "steps.h"

#include "lines/linker.h"
#include "portable.h"

/* In radians. */
#define WIDEST_TURN 1.0f
#define WIDEST_CROSSING_TURN 0.5f
/* What it costs, as a turn, to be out of line by a radius, and to be twice as wide. */
#define FOR_OFFSET 0.25f
#define FOR_WIDTH 0.3f
/* In radii: strokes that cross at 15° share so much of their length. */
#define LONGEST_OVERLAP 16
#define LONG_ARM 5.5f
#define FARTHEST_LOOK 40

/* A stroke just outside a junction. `way` leads away from that. */
typedef struct
{
  InkVec at, way;
  float radius;
} Arm;

static float
radius_of (const InkLinker *self, int end)
{
  int half = ink_linker_length (self, end) / 2,
      reach = 3 * self->map->weight[ink_linker_pixel (self, end, MIN (4, half))] + 3;

  return ink_radius_at (self->map, ink_linker_pixel (self, end, MIN (reach, half)));
}

/* A short arm is part of a letter. It is best left as thinning found it. */
static gboolean
is_long (const InkLinker *self, int end)
{
  return (float)ink_linker_length (self, end) > LONG_ARM * radius_of (self, end) + 4;
}

static Arm
arm_of (const InkLinker *self, int end)
{
  float radius = radius_of (self, end);
  int from = self->ends[end].bent, last = ink_linker_length (self, end) - self->ends[end ^ 1].bent,
      to = MIN (from + (int)(3 * radius) + 5, last);
  InkVec at = ink_linker_place (self, end, from);

  /* Stairs hide a direction, so a straight arm is read farther. */
  for (int farther; to < last && to - from < FARTHEST_LOOK; to = farther)
    {
      farther = MIN (2 * to - from, last);
      if (ink_length (ink_from_segment (ink_linker_place (self, end, (from + farther) / 2), at,
                                        ink_linker_place (self, end, farther)))
          > 0.8f + 0.1f * radius)
        break;
    }
  return (Arm){ at,
                ink_unit (ink_minus (ink_linker_place (self, end, to),
                                     ink_linker_place (self, end, MAX (MIN (from, to - 3), 0)))),
                radius };
}

static void
find_bends (InkLinker *self, const InkNode *node)
{
  int ends[INK_MAX_ENDS], count = ink_linker_ends_at (self, node, ends);

  for (int i = 0; i < count; i++)
    {
      float radius = radius_of (self, ends[i]);
      int bent = (int)(count > 1 ? ink_radius_at (self->map, ink_linker_pixel (self, ends[i], 0))
                                 : MAX (radius, 2.5f * radius - 3)),
          max = is_long (self, ends[i])
                    ? MIN (ink_linker_length (self, ends[i]) / 3, (int)(8 * radius) + 2)
                    : MIN ((ink_linker_length (self, ends[i]) - 1) / 4, (int)(radius / 2));

      for (int k = 0; k < count; k++)
        while (k != i && bent < max && bent < ink_linker_length (self, ends[k])
               && ink_distance (ink_linker_place (self, ends[i], bent),
                                ink_linker_place (self, ends[k], bent))
                      < 1.4f * (radius + radius_of (self, ends[k])) + 1)
          bent++;
      self->ends[ends[i]].bent = MIN (bent, max);
    }
}

static float
turn_between (Arm a, Arm b)
{
  return ink_acos (CLAMP (-ink_dot (a.way, b.way), -1.0f, 1.0f));
}

/* How badly one arm goes on into the other, as a turn. */
static float
misfit (Arm a, Arm b)
{
  InkVec chord = ink_minus (b.at, a.at);
  float offset = fabsf (ink_cross (ink_unit (ink_minus (b.way, a.way)), chord));

  return turn_between (a, b)
         + FOR_OFFSET * offset / (MAX (a.radius, b.radius) + 1 + 0.05f * ink_length (chord))
         + FOR_WIDTH * fabsf (ink_log2 ((a.radius + 1) / (b.radius + 1)));
}

static gboolean
other_arms (const InkLinker *self, int end, Arm arms[2])
{
  int ends[INK_MAX_ENDS], found = 0;

  if (ink_linker_ends_at (self, &self->nodes[self->ends[end].node], ends) != 3)
    return FALSE;
  for (int i = 0; i < 3; i++)
    if (ends[i] / 2 != end / 2 && found < 2 && is_long (self, ends[i]))
      arms[found++] = arm_of (self, ends[i]);
  return found == 2;
}

static gboolean
is_overlap (const InkLinker *self, int chain)
{
  float length = (float)ink_linker_length (self, 2 * chain),
        radius = ink_radius_at (self->map, ink_linker_pixel (self, 2 * chain, 0));
  Arm one[2], other[2];

  if (length <= MAX (0.6f * radius, 2.0f))
    return TRUE;
  if (length > LONGEST_OVERLAP * radius || !other_arms (self, 2 * chain, one)
      || !other_arms (self, 2 * chain + 1, other))
    return FALSE;

  InkVec along =
      ink_minus (ink_linker_place (self, 2 * chain + 1, 0), ink_linker_place (self, 2 * chain, 0));
  gboolean is_swapped = ink_cross (along, ink_minus (one[0].at, one[1].at))
                            * ink_cross (along, ink_minus (other[0].at, other[1].at))
                        > 0;
  return misfit (one[0], other[is_swapped]) < WIDEST_CROSSING_TURN
         && misfit (one[1], other[!is_swapped]) < WIDEST_CROSSING_TURN;
}

/* How far along the line from `from` in the direction `way` it meets the arm's line. */
static float
meets_at (InkVec from, InkVec way, Arm arm)
{
  float sine = ink_cross (way, arm.way);

  return fabsf (sine) > 1e-3f ? ink_cross (ink_minus (arm.at, from), arm.way) / sine : NAN;
}

static void
join (InkLinker *self, int one, int other, InkVec meeting)
{
  self->ends[one].partner = other;
  self->ends[other].partner = one;
  self->ends[one].meeting = self->ends[other].meeting = meeting;
}

/* The point of a V thins to a Y, whose foot ends where the two arms would meet. */
static gboolean
join_sharp_corner (InkLinker *self, const int ends[3], const Arm arms[3])
{
  for (int foot = 0; foot < 3; foot++)
    {
      Arm a = arms[(foot + 1) % 3], b = arms[(foot + 2) % 3];
      float back = -meets_at (a.at, a.way, b);
      InkVec point = ink_minus (a.at, ink_times (a.way, back)),
             tip = ink_linker_place (self, ends[foot] ^ 1, 0);
      /* A round pen leaves one at a blunter corner too. */
      gboolean is_nub =
          (float)ink_linker_length (self, ends[foot]) < 2 * MIN (a.radius, b.radius) + 2;

      if (ink_linker_degree (self, ends[foot] ^ 1) == 1 && is_long (self, ends[(foot + 1) % 3])
          && is_long (self, ends[(foot + 2) % 3])
          && ink_dot (a.way, b.way) > (is_nub ? -0.6f : 0.2f) && back > 0
          && ink_distance (point, tip) < 1.5f * MIN (a.radius, b.radius) + 1 + 0.1f * back)
        {
          self->is_used[ends[foot] / 2] = TRUE;
          join (self, ends[(foot + 1) % 3], ends[(foot + 2) % 3],
                ink_lerp (point, tip, is_nub ? 0 : 0.3f));
          return TRUE;
        }
    }
  return FALSE;
}

/* A lone arm meets the stroke that goes through where it points at it. */
static InkVec
way_through (Arm a, Arm b, const Arm *lone)
{
  InkVec chord = ink_minus (b.at, a.at);
  float share = lone ? meets_at (a.at, chord, *lone) : NAN;

  share = isfinite (share) ? CLAMP (share, 0.15f, 0.85f) : 0.5f;
  return ink_minus (
      ink_lerp (a.at, b.at, share),
      ink_times (ink_plus (a.way, b.way), share * (1 - share) * ink_length (chord) / 2));
}

static void
pair_arms (InkLinker *self, const int *ends, int count)
{
  Arm arms[INK_MAX_ENDS];

  for (int i = 0; i < count; i++)
    arms[i] = arm_of (self, ends[i]);
  if (count == 3 && join_sharp_corner (self, ends, arms))
    return;
  for (;;)
    {
      float best = INFINITY;
      int one = -1, other = -1;

      for (int i = 0; i < count; i++)
        for (int k = 0; k < i; k++)
          if (self->ends[ends[i]].partner == INK_NO_END && self->ends[ends[k]].partner == INK_NO_END
              && (count == 2 || turn_between (arms[i], arms[k]) < WIDEST_TURN)
              && misfit (arms[i], arms[k]) < best)
            {
              best = misfit (arms[i], arms[k]);
              one = i;
              other = k;
            }
      if (one < 0)
        return;

      InkVec meeting =
          way_through (arms[one], arms[other], count == 3 ? &arms[3 - one - other] : NULL);
      join (self, ends[one], ends[other], meeting);
      for (int i = 0; i < count; i++)
        if (self->ends[ends[i]].partner == INK_NO_END)
          self->ends[ends[i]].meeting = meeting;
    }
}

static float
ink_across (const InkLineMap *darkness, InkVec at, Arm arm)
{
  float sum = 0;

  for (int reach = (int)arm.radius + 2, i = -reach; i <= reach; i++)
    sum += ink_darkness_at (darkness,
                            ink_plus (at, ink_times ((InkVec){ -arm.way.y, arm.way.x }, (float)i)));
  return sum;
}

/* A square end is carried to the end of the ink, and a round one to its centre. That has less ink:
 * as much as 0.215 radii of the stroke. */
static void
reach_the_end (InkLinker *self, const InkLineMap *darkness, int end, gboolean is_round)
{
  Arm arm = arm_of (self, end);
  InkVec out = ink_times (arm.way, -1);
  float bent = ink_dot (ink_minus (self->ends[end].meeting, arm.at), out),
        reach = ink_darkness_reach (darkness, arm.at, out,
                                    (int)(MAX (bent, 0.0f) + 2 * arm.radius) + 4),
        filled = 0;

  /* It curls, or runs on into something. */
  if (!(reach >= bent - 0.7f * arm.radius))
    {
      self->ends[end].bent = 0;
      return;
    }
  for (int i = 0; !is_round && (float)i < reach + 2; i++)
    filled +=
        (i ? 1 : 0.5f) * ink_across (darkness, ink_plus (arm.at, ink_times (out, (float)i)), arm);

  float lacking = reach - filled / (ink_across (darkness, arm.at, arm) + 1e-3f);
  reach -= is_round ? arm.radius : CLAMP (lacking / 0.215f, 0.5f, arm.radius);
  self->ends[end].meeting = ink_plus (arm.at, ink_times (out, MAX (reach, 0.0f)));
}

InkStrokes *
ink_link_strokes (InkJob *job, const InkScan *scan, const InkLineMap *map, gboolean is_round)
{
  InkLinker linker = ink_linker_new (job, map), *self = &linker;
  int ends[INK_MAX_ENDS];

  linker.marks_bridges = TRUE;
  if (ink_job_stopped (job))
    return ink_linker_lay (self);
  ink_linker_gather (self);
  for (gsize i = 0; i < linker.graph.nodes.count; i++)
    find_bends (self, &linker.nodes[i]);
  for (int chain = 0; chain < (int)linker.graph.chains.count; chain++)
    if (!linker.is_used[chain] && ink_linker_degree (self, 2 * chain) > 2
        && ink_linker_degree (self, 2 * chain + 1) > 2 && is_overlap (self, chain))
      ink_linker_merge (self, chain);
  ink_linker_gather (self);
  for (gsize i = 0; i < linker.graph.nodes.count; i++)
    {
      int count = ink_linker_ends_at (self, &linker.nodes[i], ends);

      if (count == 1)
        reach_the_end (self, scan->darkness, ends[0], is_round);
      else
        pair_arms (self, ends, count);
    }
  return ink_linker_lay (self);
}
