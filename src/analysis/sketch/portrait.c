/* Eyes, brows, nose, lips and jaw. The landmarks say where to look, and the photo where the line
 * is. Widths are 400ths of the face's size. */
#include "artist.h"

#include "lenses.h"
#include "subject/faces.h"

#define STEPS_PER_POINT 5
#define MAX_CURVE_POINTS (STEPS_PER_POINT * INK_MAX_PART_POINTS)
/* In a smaller face, strokes are as wide as in one of this size. */
#define SMALLEST_UNIT 0.3f
/* In cells: a smaller face gets no lower lids, lips or nose beyond a hint. */
#define DETAILED_FACE 110
/* With fewer, the lips are left to a colour or a pencil. */
#define FEW_BLACKS 0.2f
/* Of glasses: the contrast of their bridge, how far they reach, and the share of the usual contrast
 * that their frame needs. */
#define FAINTEST_BRIDGE 0.11f
#define LENS 105
#define FOR_FRAMES 0.3f
#define FAINTEST_RIM 0.03f

typedef struct
{
  InkArtist *artist;
  const InkFace *face;
  /* Of its skin. */
  float tone;
  float size, unit;
  InkVec right, down;
} Portrait;

typedef struct
{
  int count;
  InkVec at[MAX_CURVE_POINTS];
} Curve;

static InkFaceOutline
outline_of (const Portrait *self, InkFacePart part)
{
  return ink_face_outline (self->face, part, 1 / self->artist->cues->scale);
}

/* 1 for the face's own skin. */
static float
shade_at (const Portrait *self, InkVec at)
{
  return (ink_grid_sample (&self->artist->figure->tone, at) + 0.04f) / (self->tone + 0.04f);
}

/* Catmull and Rom's spline through some of the points. */
static Curve
curve_through (InkFaceOutline outline, int first, int last)
{
  Curve curve = { .count = 0 };

  for (int i = STEPS_PER_POINT * first; i <= STEPS_PER_POINT * last; i++)
    {
      int k = i / STEPS_PER_POINT;
      float t = (float)(i % STEPS_PER_POINT) / STEPS_PER_POINT,
            weights[4] = { t * ((2 - t) * t - 1), 2 + t * t * (3 * t - 5),
                           t * ((4 - 3 * t) * t + 1), t * t * (t - 1) };
      InkVec *at = &curve.at[curve.count++];

      for (int j = 0; j < 4; j++)
        *at = ink_plus (
            *at, ink_times (outline.at[CLAMP (k + j - 1, 0, outline.count - 1)], weights[j] / 2));
    }
  return curve;
}

static Curve
curve_of (const Portrait *self, InkFacePart part, int trim)
{
  InkFaceOutline outline = outline_of (self, part);

  return curve_through (outline, trim, outline.count - 1 - trim);
}

static InkVec
aside_at (const Curve *curve, int i)
{
  InkVec way =
      ink_unit (ink_minus (curve->at[MIN (i + 2, curve->count - 1)], curve->at[MAX (i - 2, 0)]));

  return (InkVec){ -way.y, way.x };
}

/* Moves a curve onto the darkest line, or the steepest edge, within `reach`. Neighbours decide
 * together. Writes how clear that is at each point, if `clarity` is not NULL. */
static void
settle (const Portrait *self, Curve *curve, float reach, gboolean on_edge, float *clarity)
{
  enum
  {
    TRIES = 4,
    NEIGHBOURS = 7
  };
  float merits[MAX_CURVE_POINTS][2 * TRIES + 1], shifts[MAX_CURVE_POINTS],
      step = reach * self->unit / TRIES, side = MAX (3 * self->unit, 1.5f);
  Curve given = *curve;

  for (int i = 0; i < curve->count; i++)
    for (int k = -TRIES; k <= TRIES; k++)
      {
        InkVec aside = aside_at (&given, i),
               at = ink_plus (given.at[i], ink_times (aside, step * (float)k));
        float one = shade_at (self, ink_plus (at, ink_times (aside, side))),
              other = shade_at (self, ink_minus (at, ink_times (aside, side)));

        merits[i][k + TRIES] =
            on_edge ? fabsf (one - other) : (one + other) / 2 - shade_at (self, at);
      }
  for (int i = 0; i < curve->count; i++)
    {
      float best = -INFINITY;

      for (int k = -TRIES; k <= TRIES; k++)
        {
          float merit = -0.002f * (float)(k * k);

          for (int j = i - NEIGHBOURS; j <= i + NEIGHBOURS; j++)
            merit += merits[CLAMP (j, 0, curve->count - 1)][k + TRIES] / (2 * NEIGHBOURS + 1);
          shifts[i] = merit > best || k == -TRIES ? step * (float)k : shifts[i];
          best = MAX (best, merit);
        }
      if (clarity)
        clarity[i] = best;
    }
  for (int i = 0; i < curve->count; i++)
    for (int j = i - NEIGHBOURS; j <= i + NEIGHBOURS; j++)
      curve->at[i] = ink_plus (
          curve->at[i], ink_times (aside_at (&given, i),
                                   shifts[CLAMP (j, 0, curve->count - 1)] / (2 * NEIGHBOURS + 1)));
}

static float
radius_of (const Portrait *self, float width)
{
  const InkInkingSettings *settings = self->artist->settings;
  float radius = width / 2 * MAX (self->unit, SMALLEST_UNIT) * sqrtf (settings->weight);

  return settings->closed_only ? MAX (radius, MIN (self->size / 120, 1.3f) * settings->weight)
                               : radius;
}

/* Its ends are thinner by the share `taper`. No other line is drawn within `room`. */
static void
draw_curve (const Portrait *self, const Curve *curve, float width, float taper, float room)
{
  for (int i = 0; i + 1 < curve->count; i++)
    {
      float from_middle = (float)(2 * i + 1) / (float)(curve->count - 1) - 1;

      ink_artist_stamp (self->artist, curve->at[i], curve->at[i + 1],
                        radius_of (self, width * (1 - taper * from_middle * from_middle)));
      ink_grid_stamp (&self->artist->reserved, curve->at[i], curve->at[i + 1],
                      1 + room * self->unit, 0);
    }
}

static void
reserve (const Portrait *self, const InkFaceOutline *outline, float margin)
{
  const InkGrid *reserved = &self->artist->reserved;

  margin = 1.5f + margin * self->unit;
  INK_EACH_CELL_NEAR (i, at, outline, margin, reserved)
    if (ink_outline_depth (outline, at) > -margin)
      reserved->at[i] = self->artist->delicate.at[i] = 1;
}

static InkFaceOutline
on_canvas (InkFaceOutline outline)
{
  for (int k = 0; k < outline.count; k++)
    outline.at[k] = ink_times (outline.at[k], INK_CANVAS_FINENESS);
  return outline;
}

static float
mean_shade (const Portrait *self, const InkFaceOutline *outline, float margin)
{
  float sum = 0, count = 0;

  INK_EACH_CELL_NEAR (i, at, outline, margin + 1, &self->artist->threshold)
    if (ink_outline_depth (outline, at) > -margin - 0.7f)
      {
        sum += shade_at (self, at);
        count++;
      }
  return count > 0 ? sum / count : 1;
}

/* The lightest place near the pupil, if the eye has a light; else above it to the right. */
static InkVec
find_glint (const Portrait *self, const InkFaceOutline *eye, InkVec centre, float radius)
{
  InkVec best = ink_minus (ink_times (self->right, 0.33f), ink_times (self->down, 0.2f));
  float most = shade_at (self, centre) + 0.25f;

  for (int i = 0; i < 25; i++)
    {
      int column = i % 5 - 2, row = i / 5 - 2;
      InkVec away = ink_times ((InkVec){ (float)column, (float)row }, 0.2f),
             at = ink_plus (centre, ink_times (away, radius));

      if (ink_length (away) < 0.5f && ink_length (away) > 0.25f
          && ink_outline_depth (eye, at) > 0.3f * radius && shade_at (self, at) > most)
        {
          most = shade_at (self, at);
          best = away;
        }
    }
  return ink_plus (centre, ink_times (best, radius));
}

/* A pale iris is a rim and a pupil under the lid's shadow. */
static void
draw_iris (const Portrait *self, const InkFaceOutline *eye, InkFaceOutline iris)
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceOutline opening = on_canvas (*eye);
  float radius = 0;

  for (int k = 1; k < iris.count; k++)
    radius += ink_distance (iris.at[k], iris.at[0]) / 4;

  InkVec centre = iris.at[0], glint = find_glint (self, eye, centre, radius),
         low = ink_plus (centre, ink_times (self->down, 0.3f * radius));
  gboolean is_pale =
      radius > 6
      && (self->artist->settings->closed_only
          || MIN (shade_at (self, ink_plus (low, ink_times (self->right, 0.6f * radius))),
                  shade_at (self, ink_minus (low, ink_times (self->right, 0.6f * radius))))
                     * self->tone
                 > 0.3f);
  INK_EACH_CELL_NEAR (i, at, &opening, 2, canvas)
    {
      InkVec cell = ink_times (at, 1.0f / INK_CANVAS_FINENESS);
      float distance = ink_distance (cell, centre),
            depth = MIN (radius - distance, ink_distance (cell, glint)
                                                - (radius > 1.8f ? MAX (0.2f * radius, 0.7f) : -9));

      if (is_pale)
        depth = MIN (depth, MAX (fabsf (distance - 0.66f * radius) - 0.14f * radius,
                                 -ink_dot (ink_minus (cell, centre), self->down) - 0.05f * radius));
      depth = MIN (INK_CANVAS_FINENESS * depth, ink_outline_depth (&opening, at) + 1);
      canvas->at[i] = MAX (canvas->at[i], depth);
    }
}

/* Behind dark glasses or hair there are landmarks too, but nothing to draw. */
static gboolean
draw_eye (const Portrait *self, int side)
{
  InkFaceOutline eye = outline_of (self, INK_FACE_EYE + side), below = eye;
  Curve upper = curve_of (self, INK_FACE_UPPER_LID + side, 0),
        lower = curve_of (self, INK_FACE_LOWER_LID + side, 0);
  gboolean is_page = self->artist->settings->closed_only;

  for (int k = 0; k < below.count; k++)
    below.at[k] = ink_plus (below.at[k], ink_times (self->down, 18 * self->unit));
  if (mean_shade (self, &eye, 6 * self->unit) < 0.36f && mean_shade (self, &below, 0) < 0.4f
      && !is_page)
    return FALSE;
  reserve (self, &eye, 4.5f);
  if (ink_distance (upper.at[upper.count / 2], lower.at[lower.count / 2])
      > 0.13f * ink_distance (upper.at[0], upper.at[upper.count - 1]))
    {
      draw_iris (self, &eye, outline_of (self, INK_FACE_IRIS + side));
      if (!is_page)
        lower = curve_through (outline_of (self, INK_FACE_LOWER_LID + side), 0, 6);
      for (int i = 0; i < lower.count; i++)
        lower.at[i] = ink_plus (lower.at[i], ink_times (self->down, 1.2f * self->unit));
      if (self->size > DETAILED_FACE)
        draw_curve (self, &lower, 2, 0.5f, 3);
    }
  for (int i = 0; i < upper.count; i++)
    upper.at[i] = ink_minus (upper.at[i], ink_times (self->down, 2 * self->unit));
  draw_curve (self, &upper, 6.5f, 0.65f, 3);
  return TRUE;
}

/* One tapered stroke, as heavy as the brow is dark. */
static void
draw_brow (const Portrait *self, int side)
{
  InkFaceOutline brow = outline_of (self, INK_FACE_BROW + side), middle = { .count = 5 };
  float shade = 0, width = 0;

  for (int k = 0; k < middle.count; k++)
    {
      middle.at[k] = ink_lerp (brow.at[k], brow.at[brow.count - 1 - k], 0.55f);
      width +=
          ink_distance (brow.at[k], brow.at[brow.count - 1 - k]) / (float)middle.count / self->unit;
    }

  Curve curve = curve_through (middle, 0, middle.count - 1);
  settle (self, &curve, 6, FALSE, NULL);
  for (int i = 0; i < curve.count; i++)
    shade += shade_at (self, curve.at[i]) / (float)curve.count;
  width *= (0.2f + 0.55f * ink_ramp (shade, 0.9f, 0.4f) + 0.45f * ink_ramp (shade, 0.45f, 0.2f))
           * (self->artist->settings->closed_only ? 0.6f : 1);
  for (int i = 0; i + 1 < curve.count; i++)
    {
      float along = ((float)i + 0.5f) / (float)(curve.count - 1);

      ink_artist_stamp (self->artist, curve.at[i], curve.at[i + 1],
                        radius_of (self, width * (0.12f + 0.88f * MIN (sqrtf (along / 0.7f), 1.0f))
                                             * (1 - 0.45f * ink_ramp (along, 0.8f, 1))));
    }
  reserve (self, &brow, 3);
}

static void
draw_nose (const Portrait *self)
{
  static const float widths[] = { 3.2f, 3.6f, 3.2f };
  InkFaceOutline wings[] = { outline_of (self, INK_FACE_NOSE_WING),
                             outline_of (self, INK_FACE_NOSE_BASE),
                             outline_of (self, INK_FACE_NOSE_WING + 1) };

  for (int k = 0; k < 3; k++)
    {
      Curve curve = curve_through (wings[k], 0, wings[k].count - 1);

      settle (self, &curve, 5, FALSE, NULL);
      draw_curve (self, &curve, widths[k], 0.6f, 3.5f);
      for (int i = 0; i + 1 < curve.count; i++)
        ink_grid_stamp (&self->artist->delicate, curve.at[i], curve.at[i + 1], 2 + 8 * self->unit,
                        0);
    }
}

/* The teeth are one clean shape: only what is really dark beside them is filled. */
static void
fill_mouth (const Portrait *self, const InkFaceOutline *mouth)
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceOutline opening = on_canvas (*mouth);

  INK_EACH_CELL_NEAR (i, at, &opening, 1, canvas)
    {
      float shade = 0;

      for (int k = -2; k <= 2; k++)
        shade += shade_at (self, ink_plus (ink_times (at, 1.0f / INK_CANVAS_FINENESS),
                                           ink_times (self->right, 3 * self->unit * (float)k)))
                 / 5;
      shade = MIN (12 * (0.36f - shade), ink_outline_depth (&opening, at));
      canvas->at[i] = MAX (canvas->at[i], shade);
    }
}

/* Short strokes across lips that are darker than the skin. Lipstick is solid but for its shine. */
static void
shade_lips (const Portrait *self, const InkFaceOutline *lips, const InkFaceOutline *mouth)
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceOutline outer = on_canvas (*lips), inner = on_canvas (*mouth);
  float spacing = INK_CANVAS_FINENESS * MAX (5 * self->unit, 3.4f);

  if (self->artist->settings->blacks < FEW_BLACKS || self->artist->settings->strands == 0)
    return;
  INK_EACH_CELL_NEAR (i, at, &outer, 0, canvas)
    {
      float cover = 1.15f
                    * ink_ramp (shade_at (self, ink_times (at, 1.0f / INK_CANVAS_FINENESS)), 0.72f,
                                0.3f),
            place = (ink_dot (at, self->right) + 0.25f * ink_dot (at, self->down)) / spacing,
            depth = MIN (spacing * (cover / 2 - fabsf (place - floorf (place) - 0.5f)) - 0.3f,
                         MIN (ink_outline_depth (&outer, at), -ink_outline_depth (&inner, at)));

      canvas->at[i] = MAX (canvas->at[i], depth);
    }
}

static void
draw_mouth (const Portrait *self)
{
  InkFaceOutline lips = outline_of (self, INK_FACE_LIPS), mouth = outline_of (self, INK_FACE_MOUTH),
                 parting = outline_of (self, INK_FACE_UPPER_LIP_BOTTOM);
  Curve lower = curve_of (self, INK_FACE_LOWER_LIP_TOP, 0);
  gboolean is_page = self->artist->settings->closed_only,
           is_open = ink_distance (parting.at[parting.count / 2], lower.at[lower.count / 2])
                     > 7 * self->unit,
           are_dark = self->size > DETAILED_FACE && (is_page || mean_shade (self, &lips, 0) < 0.8f);

  parting.at[0] = lips.at[0];
  parting.at[parting.count - 1] = lips.at[10];

  Curve upper = curve_through (parting, 0, parting.count - 1),
        top = curve_of (self, INK_FACE_UPPER_LIP_TOP,
                        is_page    ? 0
                        : are_dark ? 1
                                   : 3),
        bottom = curve_of (self, INK_FACE_LOWER_LIP_BOTTOM,
                           is_page && are_dark ? 0
                           : are_dark          ? 2
                                               : 3);
  reserve (self, &lips, 3);
  settle (self, &upper, is_open ? 2 : 5, FALSE, NULL);
  draw_curve (self, &upper, 4.2f, 0.3f, 3);
  if (is_open)
    {
      draw_curve (self, &lower, 2.8f, 0.1f, 3);
      if (!is_page)
        fill_mouth (self, &mouth);
    }
  if (self->size > DETAILED_FACE && !is_page)
    shade_lips (self, &lips, &mouth);
  if (self->size < DETAILED_FACE / 2.0f)
    return;
  settle (self, &bottom, 4, TRUE, NULL);
  draw_curve (self, &bottom, 3, 0.7f, 5);
  if (self->size > DETAILED_FACE)
    draw_curve (self, &top, 1.8f, 0.6f, 3);
}

/* Where a beard, hair or a hand lies over it, there is no jaw to draw. */
static void
draw_jaw (const Portrait *self)
{
  const InkFigure *figure = self->artist->figure;
  Curve jaw = curve_of (self, INK_FACE_JAW, 0), seen = { .count = 0 };
  float clarity[MAX_CURVE_POINTS];

  settle (self, &jaw, 12, TRUE, clarity);
  for (int i = 0; i <= jaw.count; i++)
    {
      InkVec inside =
          ink_lerp (jaw.at[MIN (i, jaw.count - 1)],
                    ink_times (self->face->centre, 1 / self->artist->cues->scale), 0.1f);

      if (i < jaw.count && clarity[i] > 0.015f && ink_grid_sample (&figure->hair, inside) < 0.5f
          && ink_grid_sample (&figure->body, inside) > 0.5f)
        seen.at[seen.count++] = jaw.at[i];
      else
        {
          if (seen.count > 2 * STEPS_PER_POINT)
            draw_curve (self, &seen, 4, 0.5f, 6);
          seen.count = 0;
        }
    }
}

/* A colouring page needs the lenses closed. Returns whether their rims were found. */
static gboolean
draw_lenses (const Portrait *self, const InkVec eyes[2])
{
  InkFaceOutline rims[2], bridge = { .count = 3 };
  float contrast = ink_find_lenses (&self->artist->cues->valley, eyes, rims);

  if (!(contrast > FAINTEST_RIM))
    return FALSE;
  for (int side = 0; side < 2; side++)
    {
      Curve rim = curve_through (rims[side], 0, rims[side].count - 1);

      draw_curve (self, &rim, 4.5f, 0, 10);
      bridge.at[side ? 2 : 0] = rims[side].at[rims[side].count - 3];
    }
  bridge.at[1] = ink_minus (ink_lerp (bridge.at[0], bridge.at[2], 0.5f),
                            ink_times (self->down, 4 * self->unit));

  Curve arch = curve_through (bridge, 0, 2);
  draw_curve (self, &arch, 4.5f, 0, 10);
  return TRUE;
}

/* Skin has no line across the top of the nose. Where there is one, the faintest frame is drawn. */
static void
welcome_glasses (const Portrait *self)
{
  const InkGrid *threshold = &self->artist->threshold;
  InkVec eyes[2] = { outline_of (self, INK_FACE_IRIS).at[0],
                     outline_of (self, INK_FACE_IRIS + 1).at[0] },
         middle = ink_lerp (eyes[0], eyes[1], 0.5f),
         step = ink_times (self->down, MAX (7 * self->unit, 1.5f));
  float bridge = 0;

  for (int row = -12; row <= 12; row++)
    {
      float least = INFINITY;

      for (int column = -1; column <= 1; column++)
        {
          InkVec at =
              ink_plus (middle, ink_plus (ink_times (self->down, 3 * self->unit * (float)row),
                                          ink_times (self->right, 6 * self->unit * (float)column)));

          least = MIN (
              least,
              (shade_at (self, ink_plus (at, step)) + shade_at (self, ink_minus (at, step))) / 2
                  - shade_at (self, at));
        }
      bridge = MAX (bridge, least);
    }
  if (!(bridge > FAINTEST_BRIDGE)
      || (self->artist->settings->closed_only && draw_lenses (self, eyes)))
    return;
  for (int side = 0; side < 2; side++)
    INK_EACH_CELL_NEAR (i, at, (&(InkFaceOutline){ 1, { eyes[side] } }), LENS * self->unit,
                        threshold)
      if (ink_distance (at, eyes[side]) < MIN (LENS * self->unit, ink_distance (at, eyes[!side])))
        threshold->at[i] *= FOR_FRAMES;
}

void
ink_artist_draw_faces (InkArtist *artist)
{
  const InkFaces *faces = ink_artist_knows_figure (artist) ? artist->sight.faces : NULL;

  for (gsize k = 0; faces && k < faces->list.count && !ink_job_stopped (artist->job); k++)
    {
      Portrait self = { artist, &faces->list.at[k],
                        .size = faces->list.at[k].size / artist->cues->scale };
      InkFaceOutline cheeks = outline_of (&self, INK_FACE_CHEEKS);

      if (artist->sight.removes && ink_grid_sample (&artist->figure->body, cheeks.at[0]) < 0.5f)
        continue;
      self.unit = self.size / 400;
      self.right = ink_unit (ink_minus (outline_of (&self, INK_FACE_EYE + 1).at[0],
                                        outline_of (&self, INK_FACE_EYE).at[0]));
      self.down = (InkVec){ -self.right.y, self.right.x };
      for (int i = 0; i < cheeks.count; i++)
        self.tone +=
            MAX (ink_grid_sample (&artist->figure->tone, cheeks.at[i]), 0.0f) / (float)cheeks.count;
      for (int side = 0; side < 2; side++)
        if (draw_eye (&self, side))
          draw_brow (&self, side);
      welcome_glasses (&self);
      draw_nose (&self);
      draw_mouth (&self);
      if (!artist->settings->closed_only)
        draw_jaw (&self);
    }
}
