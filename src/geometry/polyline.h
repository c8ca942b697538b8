/* Lines through points, in pixels. (0, 0) is the top left corner of the first pixel. */
#pragma once

#include "job.h"

#include <math.h>

typedef struct
{
  float x, y;
} InkVec;

static inline InkVec
ink_plus (InkVec a, InkVec b)
{
  return (InkVec){ a.x + b.x, a.y + b.y };
}

static inline InkVec
ink_minus (InkVec a, InkVec b)
{
  return (InkVec){ a.x - b.x, a.y - b.y };
}

static inline InkVec
ink_times (InkVec a, float factor)
{
  return (InkVec){ a.x * factor, a.y * factor };
}

static inline float
ink_dot (InkVec a, InkVec b)
{
  return a.x * b.x + a.y * b.y;
}

static inline float
ink_cross (InkVec a, InkVec b)
{
  return a.x * b.y - a.y * b.x;
}

static inline float
ink_length (InkVec a)
{
  return sqrtf (ink_dot (a, a));
}

static inline float
ink_distance (InkVec a, InkVec b)
{
  return ink_length (ink_minus (a, b));
}

static inline InkVec
ink_unit (InkVec a)
{
  return ink_times (a, 1 / (ink_length (a) + 1e-20f));
}

/* By the angle of a unit vector. */
static inline InkVec
ink_turned (InkVec a, InkVec turn)
{
  return (InkVec){ a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x };
}

static inline InkVec
ink_lerp (InkVec a, InkVec b, float share)
{
  return ink_plus (a, ink_times (ink_minus (b, a), share));
}

/* At twice its angle, a direction is the same as its opposite. Its length is squared. */
static inline InkVec
ink_double_angle (InkVec way)
{
  return (InkVec){ way.x * way.x - way.y * way.y, 2 * way.x * way.y };
}

/* Back from there to a unit vector, up to its sign. */
static inline InkVec
ink_half_angle (float cos2, float sin2)
{
  float radius = ink_length ((InkVec){ cos2, sin2 }) + 1e-18f;

  return ink_unit (cos2 >= 0 ? (InkVec){ radius + cos2, sin2 } : (InkVec){ sin2, radius - cos2 });
}

/* From the nearest point of the segment ab to `point`. */
static inline InkVec
ink_from_segment (InkVec point, InkVec a, InkVec b)
{
  InkVec along = ink_minus (b, a), away = ink_minus (point, a);
  float share = ink_dot (away, along) / (ink_dot (along, along) + 1e-20f);

  return ink_minus (away, ink_times (along, CLAMP (share, 0.0f, 1.0f)));
}

/* A run of a list's items. A closed one does not repeat its first. */
typedef struct
{
  gsize first;
  int count;
  gboolean closed;
  /* Of a drawing's stroke that is not as wide as its pen; else 0. */
  float width;
} InkSpan;
typedef INK_LIST (InkSpan) InkSpans;

static inline int
ink_span_sides (InkSpan span)
{
  return span.count - !span.closed;
}

typedef INK_LIST (InkVec) InkVecs;

typedef struct
{
  InkVecs points;
  InkSpans lines;
} InkPolylines;

static inline void
ink_polylines_clear (InkPolylines *set)
{
  g_free (set->points.at);
  g_free (set->lines.at);
  *set = (InkPolylines){ 0 };
}

static inline InkPolylines
ink_polylines_copy (InkJob *job, const InkPolylines *set)
{
  InkPolylines copy = { 0 };

  for (gsize i = 0; i < set->points.count; i++)
    (void)ink_list_push (job, &copy.points, set->points.at[i]);
  for (gsize i = 0; i < set->lines.count && !ink_job_stopped (job); i++)
    (void)ink_list_push (job, &copy.lines, set->lines.at[i]);
  return copy;
}

/* Makes a line of the points that were pushed since there were `first`. */
static inline void
ink_polylines_end (InkJob *job, InkPolylines *set, gsize first, gboolean closed)
{
  if (set->points.count > first)
    (void)ink_list_push (job, &set->lines,
                         (InkSpan){ first, (int)(set->points.count - first), closed, 0 });
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkPolylines, ink_polylines_clear)
