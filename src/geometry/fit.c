/* Least squares for a cubic's two handles, splitting where the error is largest (after Schneider).
 */
#include "fit.h"

#define REFITS 4
/* A curve whose handles are this near its chord is written as a straight side. */
#define STRAIGHTNESS 0.02f
/* Longer stretches are halved at once, which bounds the cost of a split near an end. */
#define LONGEST_STRETCH 2048
#define SHORT_STRETCH 40
/* For the fewest curves: a stretch is judged by so many of its points, and gets more tries. */
#define SAMPLED_POINTS 64
#define PATIENT_REFITS 12
/* The lines are shared out among the threads in so many lots. */
#define PARTS 32
/* The compiler takes so many points at once. */
#define LANES 4

/* A direction of (0, 0) is free; any other is the way that the curve runs there. */
typedef struct
{
  int from, to;
  InkVec start_way, end_way;
} Stretch;

typedef struct
{
  InkJob *job;
  const InkVec *point;
  int count;
  float tolerance;
  gboolean is_sparing;
  /* For the stretch at hand: its points relative to the first, their curve parameters, and how far
   * they are from the curve. Copies of the first fill the last lanes, and count for nothing. */
  float x[LONGEST_STRETCH + LANES], y[LONGEST_STRETCH + LANES], t[LONGEST_STRETCH + LANES],
      miss[LONGEST_STRETCH + LANES];
  INK_LIST (Stretch) todo;
} Fitter;

static InkVec
point_at (const Fitter *self, int i)
{
  /* Few points are past an end, and a division is slow. */
  return self->point[i >= 0 && i < self->count ? i : (i + self->count) % self->count];
}

static inline InkVec
local_at (const Fitter *self, int i)
{
  return (InkVec){ self->x[i], self->y[i] };
}

static InkVec
way_through (const Fitter *self, int i, int room)
{
  int reach = self->is_sparing ? CLAMP (room / 6, 1, 24) : CLAMP (room / 4, 1, 6);

  return ink_unit (ink_minus (point_at (self, i + reach), point_at (self, i - reach)));
}

/* The normal equations are positive definite, so elimination needs no pivoting. */
static void
solve (double system[4][5], int size, double x[4])
{
  for (int i = 0; i < size; i++)
    for (int k = 0; k < size; k++)
      if (k != i)
        {
          double factor = system[k][i] / system[i][i];

          for (int j = i; j < 5; j++)
            system[k][j] -= factor * system[i][j];
        }
  for (int i = 0; i < size; i++)
    x[i] = system[i][4] / system[i][i];
}

/* How much the handles have in common, and how the points pull at each. */
static void
weigh_handles (const Fitter *self, int last, const InkVec given[4], double gram[2][2],
               double pull[2][2])
{
  const InkVec curve[4] = { given[0], given[1], given[2], given[3] };
  float shared[2][2][LANES] = { 0 }, pulled[2][2][LANES] = { 0 };

  for (int i = 0; i < last; i += LANES)
#pragma GCC unroll 1
    for (int k = 0; k < LANES; k++)
      {
        float t = self->t[i + k], share[2] = { 3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t) };
        InkVec miss = ink_minus (local_at (self, i + k), ink_curve_at (curve, t));

        for (int h = 0; h < 2; h++)
          {
            shared[h][0][k] += share[h] * share[0];
            shared[h][1][k] += share[h] * share[1];
            pulled[h][0][k] += share[h] * miss.x;
            pulled[h][1][k] += share[h] * miss.y;
          }
      }
  for (int h = 0; h < 2; h++)
    for (int j = 0; j < 2; j++)
      for (int k = 0; k < LANES; k++)
        {
          gram[h][j] += shared[h][j][k];
          pull[h][j] += pulled[h][j][k];
        }
}

/* Each handle starts a third of the way along, and may move along one direction or two. */
static void
fit_handles (const Fitter *self, Stretch stretch, int last, float length, InkVec curve[4])
{
  int size = 0, handle[4];
  const InkVec ways[2] = { stretch.start_way, ink_times (stretch.end_way, -1) };
  double system[4][5] = { 0 }, x[4], gram[2][2] = { 0 }, pull[2][2] = { 0 };
  InkVec basis[4];

  curve[0] = local_at (self, 0);
  curve[3] = local_at (self, last);
  for (int h = 0; h < 2; h++)
    {
      gboolean is_free = ink_dot (ways[h], ways[h]) == 0;

      curve[1 + h] = is_free ? ink_times (curve[3], (float)(1 + h) / 3)
                             : ink_plus (curve[h ? 3 : 0], ink_times (ways[h], length / 3));
      for (int k = 0; k <= is_free; k++)
        {
          handle[size] = h;
          basis[size++] = is_free ? (InkVec){ (float)!k, (float)k } : ways[h];
        }
    }
  weigh_handles (self, last, curve, gram, pull);
  for (int i = 0; i < size; i++)
    {
      for (int k = 0; k < size; k++)
        system[i][k] =
            gram[handle[i]][handle[k]] * ink_dot (basis[i], basis[k]) + (i == k ? 0.01 : 0);
      system[i][4] = pull[handle[i]][0] * basis[i].x + pull[handle[i]][1] * basis[i].y;
    }
  solve (system, size, x);
  /* A handle that turned back or ran away would loop between the points. */
  for (int i = 0; i < size; i++)
    curve[1 + handle[i]] =
        ink_plus (curve[1 + handle[i]],
                  ink_times (basis[i], CLAMP ((float)x[i], -0.3f * length, 0.5f * length)));
}

/* Slides each point's parameter towards its nearest place, and returns the largest miss. */
static float
measure (Fitter *self, int last, const InkVec given[4], int *worst)
{
  /* With a copy, and with the search apart, the compiler takes several points at once. */
  const InkVec curve[4] = { given[0], given[1], given[2], given[3] };
  float max = 0;

  for (int i = 0; i < (last + LANES - 1) / LANES * LANES; i++)
    {
      float t = self->t[i];
      InkVec speed = ink_times (
          ink_lerp (ink_lerp (ink_minus (curve[1], curve[0]), ink_minus (curve[2], curve[1]), t),
                    ink_lerp (ink_minus (curve[2], curve[1]), ink_minus (curve[3], curve[2]), t),
                    t),
          3);

      t += ink_dot (ink_minus (local_at (self, i), ink_curve_at (curve, t)), speed)
           / (ink_dot (speed, speed) + 1e-6f);
      self->t[i] = t = MIN (MAX (t, 0.0f), 1.0f);
      self->miss[i] = ink_distance (local_at (self, i), ink_curve_at (curve, t));
    }
  for (int i = 1; i < last; i++)
    if (self->miss[i] > max)
      {
        max = self->miss[i];
        *worst = i;
      }
  return max;
}

/* By `last` + 1 of its points. Returns 0 if the curve fits them; else at which of them to split. */
static int
try_points (Fitter *self, Stretch stretch, int last, InkVec curve[4])
{
  int sides = stretch.to - stretch.from, worst = last / 2;
  InkVec origin = point_at (self, stretch.from);
  float length = 0;

  if (last > LONGEST_STRETCH)
    return worst;
  for (int i = 0; i <= last; i++)
    {
      int along = last == sides ? i : (int)((gint64)i * sides / last);
      InkVec at = ink_minus (point_at (self, stretch.from + along), origin);

      self->x[i] = at.x;
      self->y[i] = at.y;
    }
  for (int i = 1; i <= last; i++)
    self->t[i] = ink_distance (local_at (self, i), local_at (self, i - 1));
  self->t[0] = 0;
  for (int i = 1; i <= last; i++)
    self->t[i] = length += self->t[i];
  for (int i = 1; i <= last; i++)
    self->t[i] /= length + 1e-9f;
  for (int i = last + 1; i < last + LANES; i++)
    self->x[i] = self->y[i] = self->t[i] = 0;
  /* With no point between the ends, nothing would keep a curve near the line. */
  if (last == 1)
    stretch.start_way = stretch.end_way = (InkVec){ 0, 0 };

  for (int attempt = 0; attempt < (self->is_sparing ? PATIENT_REFITS : REFITS); attempt++)
    {
      fit_handles (self, stretch, last, length, curve);
      float miss = measure (self, last, curve, &worst);

      if (miss <= self->tolerance)
        {
          for (int k = 0; k < 4; k++)
            curve[k] = ink_plus (curve[k], origin);

          return 0;
        }
      if (miss > (self->is_sparing && !attempt ? 12.0f : 4.0f) * self->tolerance)
        break;
    }
  return CLAMP (worst, MAX (last / 8, 1), last - MAX (last / 8, 1));
}

/* Returns 0 if the curve fits; else how far into the stretch to split it. */
static int
try_stretch (Fitter *self, Stretch stretch, InkVec curve[4])
{
  int sides = stretch.to - stretch.from;

  if (self->is_sparing)
    return try_points (self, stretch, MIN (sides, SAMPLED_POINTS), curve);

  /* Most long stretches do not fit, and a few of their points show that. */
  int few = MIN (sides / 4, SAMPLED_POINTS),
      split = sides > SHORT_STRETCH ? try_points (self, stretch, few, curve) : 0;
  return split ? (int)((gint64)split * sides / few) : try_points (self, stretch, sides, curve);
}

static Stretch
beginning_of (const Fitter *self, Stretch stretch, int sides)
{
  int split = stretch.from + sides;

  return (Stretch){ stretch.from, split, stretch.start_way,
                    way_through (self, split, MIN (sides, 3 * (stretch.to - split))) };
}

/* The longest beginning that one curve fits, to within a sixteenth. */
static int
longest_fit (Fitter *self, Stretch stretch)
{
  int low = 1, high = stretch.to - stretch.from;
  InkVec curve[4];

  while (high - low > 1 + low / 16)
    if (try_stretch (self, beginning_of (self, stretch, (low + high) / 2), curve))
      high = (low + high) / 2;
    else
      low = (low + high) / 2;
  return low;
}

static void
fit_stretch (Fitter *self, Stretch whole, InkCurves *curves)
{
  for (gboolean ok = ink_list_push (self->job, &self->todo, whole); ok && self->todo.count;)
    {
      Stretch stretch = self->todo.at[--self->todo.count];
      InkVec curve[4];
      int into = try_stretch (self, stretch, curve);

      if (into)
        {
          into = self->is_sparing ? longest_fit (self, stretch) : into;

          int split = stretch.from + into;
          InkVec way = self->is_sparing ? beginning_of (self, stretch, into).end_way
                                        : way_through (self, split, MIN (into, stretch.to - split));

          ok = ink_list_push (self->job, &self->todo,
                              (Stretch){ split, stretch.to, way, stretch.end_way })
               && ink_list_push (self->job, &self->todo,
                                 (Stretch){ stretch.from, split, stretch.start_way, way });
          continue;
        }
      if (MAX (ink_length (ink_from_segment (curve[1], curve[0], curve[3])),
               ink_length (ink_from_segment (curve[2], curve[0], curve[3])))
          < STRAIGHTNESS)
        {
          curve[1] = point_at (self, stretch.from);
          curve[2] = point_at (self, stretch.to);
        }
      curves->anchors.at[curves->anchors.count - 1].after = curve[1];
      InkVec end = point_at (self, stretch.to);
      ok = ink_list_push (self->job, &curves->anchors, (InkAnchor){ curve[2], end, end });
    }
}

static void
fit_line (Fitter *self, InkSpan line, const guint8 *is_corner, InkCurves *curves)
{
  gsize first = curves->anchors.count;
  int start = 0, sides = ink_span_sides (line);

  while (line.closed && start < line.count && !is_corner[start])
    start++;
  gboolean is_round = start == line.count;
  start = is_round ? 0 : start;
  ink_curves_add_corner (self->job, curves, self->point[start]);
  for (int from = start, to = start + 1; to <= start + sides && curves->anchors.count > first; to++)
    if (to == start + sides || is_corner[to < line.count ? to : to - line.count]
        || (is_round && !self->is_sparing && to == sides / 2))
      {
        Stretch stretch = { from, to, { 0, 0 }, { 0, 0 } };
        int room = self->is_sparing ? sides / 4 : to - from;

        if (is_round)
          stretch =
              (Stretch){ from, to, way_through (self, from, room), way_through (self, to, room) };
        if (to - from > 1 && is_corner[from % line.count] == INK_JOINT)
          stretch.start_way =
              ink_unit (ink_minus (point_at (self, from), point_at (self, from - 1)));
        if (to - from > 1 && is_corner[to % line.count] == INK_JOINT)
          stretch.end_way = ink_unit (ink_minus (point_at (self, to + 1), point_at (self, to)));
        fit_stretch (self, stretch, curves);
        from = to;
      }
  if (line.closed && curves->anchors.count > first + 1)
    curves->anchors.at[first].before = curves->anchors.at[--curves->anchors.count].before;
  ink_curves_end (self->job, curves, first, line.closed);
}

typedef struct
{
  InkJob *job;
  const InkPolylines *set;
  const guint8 *is_corner;
  /* One for each line if it `is_sparing`, or else one for all. */
  const float *tolerances;
  gboolean is_sparing;
  InkCurves parts[PARTS];
} Fitting;

static void
fit_part (int part, InkScratch *scratch, gpointer data)
{
  Fitting *self = data;
  const InkSpans *lines = &self->set->lines;
  g_autofree Fitter *fitter = g_new0 (Fitter, 1);
  InkCurves curves = { 0 };

  fitter->job = self->job;
  fitter->is_sparing = self->is_sparing;
  for (gsize i = lines->count * part / PARTS;
       i < lines->count * (part + 1) / PARTS && !ink_job_stopped (self->job); i++)
    {
      fitter->tolerance = self->tolerances[self->is_sparing ? i : 0];
      fitter->point = self->set->points.at + lines->at[i].first;
      fitter->count = lines->at[i].count;
      fit_line (fitter, lines->at[i], self->is_corner + lines->at[i].first, &curves);
    }
  self->parts[part] = curves;
  g_free (fitter->todo.at);
}

static void
fit_lines (Fitting fitting, InkCurves *curves)
{
  ink_job_for_each (fitting.job, PARTS, fit_part, &fitting);
  for (int part = 0; part < PARTS; part++)
    {
      ink_curves_append (fitting.job, curves, &fitting.parts[part]);
      ink_curves_clear (&fitting.parts[part]);
    }
}

void
ink_fit_curves (InkJob *job, const InkPolylines *set, const guint8 *is_corner, float tolerance,
                InkCurves *curves)
{
  fit_lines ((Fitting){ job, set, is_corner, &tolerance, .is_sparing = FALSE }, curves);
}

void
ink_fit_fewest_curves (InkJob *job, const InkPolylines *set, const guint8 *is_corner,
                       const float *tolerances, InkCurves *curves)
{
  fit_lines ((Fitting){ job, set, is_corner, tolerances, .is_sparing = TRUE }, curves);
}
