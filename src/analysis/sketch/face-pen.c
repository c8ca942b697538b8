#include "face-pen.h"

/* In a smaller face, strokes are as wide as in one of this size. */
#define SMALLEST_UNIT 0.3f

InkFacePen
ink_face_pen (InkArtist *artist, const InkFace *face)
{
  InkFacePen self = { artist, face, .size = face->size / artist->cues->scale };

  self.unit = self.size / 400;
  self.down = face->down;
  self.right = (InkVec){ self.down.y, -self.down.x };
  self.tone = ink_figure_cheek_tone (artist->figure, face, artist->cues->scale);
  return self;
}

InkFaceOutline
ink_face_pen_outline (const InkFacePen *self, InkFacePart part)
{
  return ink_face_outline (self->face, part, 1 / self->artist->cues->scale);
}

float
ink_face_pen_shade_at (const InkFacePen *self, InkVec at)
{
  return ink_figure_shade_at (self->artist->figure, self->tone, at);
}

InkFaceCurve
ink_face_curve_through (InkFaceOutline outline, int first, int last)
{
  InkFaceCurve curve = { .count = 0 };

  for (int i = INK_STEPS_PER_LANDMARK * first; i <= INK_STEPS_PER_LANDMARK * last; i++)
    {
      int k = i / INK_STEPS_PER_LANDMARK;
      float t = (float)(i % INK_STEPS_PER_LANDMARK) / INK_STEPS_PER_LANDMARK,
            weights[4] = { t * ((2 - t) * t - 1), 2 + t * t * (3 * t - 5),
                           t * ((4 - 3 * t) * t + 1), t * t * (t - 1) };
      InkVec *at = &curve.at[curve.count++];

      for (int j = 0; j < 4; j++)
        *at = ink_plus (
            *at, ink_times (outline.at[CLAMP (k + j - 1, 0, outline.count - 1)], weights[j] / 2));
    }
  return curve;
}

InkFaceCurve
ink_face_curve_along (InkFaceOutline outline, int trim)
{
  return ink_face_curve_through (outline, trim, outline.count - 1 - trim);
}

InkFaceCurve
ink_face_pen_curve (const InkFacePen *self, InkFacePart part, int trim)
{
  return ink_face_curve_along (ink_face_pen_outline (self, part), trim);
}

static InkVec
aside_at (const InkFaceCurve *curve, int i)
{
  InkVec way =
      ink_unit (ink_minus (curve->at[MIN (i + 2, curve->count - 1)], curve->at[MAX (i - 2, 0)]));

  return (InkVec){ -way.y, way.x };
}

void
ink_face_pen_settle (const InkFacePen *self, InkFaceCurve *curve, float reach, gboolean on_edge,
                     float *clarity)
{
  enum
  {
    TRIES = 4,
    NEIGHBOURS = 7
  };
  float merits[INK_MAX_CURVE_POINTS][2 * TRIES + 1], shifts[INK_MAX_CURVE_POINTS],
      step = reach * self->unit / TRIES, side = MAX (3 * self->unit, 1.5f);
  InkFaceCurve given = *curve;

  for (int i = 0; i < curve->count; i++)
    for (int k = -TRIES; k <= TRIES; k++)
      {
        InkVec aside = aside_at (&given, i),
               at = ink_plus (given.at[i], ink_times (aside, step * (float)k));
        float one = ink_face_pen_shade_at (self, ink_plus (at, ink_times (aside, side))),
              other = ink_face_pen_shade_at (self, ink_minus (at, ink_times (aside, side)));

        merits[i][k + TRIES] =
            on_edge ? fabsf (one - other) : (one + other) / 2 - ink_face_pen_shade_at (self, at);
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

float
ink_face_pen_radius (const InkFacePen *self, float width)
{
  const InkInkingSettings *settings = self->artist->settings;
  float radius = width / 2 * MAX (self->unit, SMALLEST_UNIT) * sqrtf (settings->weight);

  return settings->closed_only ? MAX (radius, MIN (self->size / 170, 1.15f) * settings->weight)
                               : radius;
}

void
ink_face_pen_stroke (const InkFacePen *self, const InkFaceCurve *curve, const float *widths,
                     float room)
{
  for (int i = 0; i + 1 < curve->count; i++)
    if (widths[i] > 0)
      {
        ink_artist_stamp (self->artist, curve->at[i], curve->at[i + 1],
                          ink_face_pen_radius (self, widths[i]));
        ink_grid_stamp (&self->artist->reserved, curve->at[i], curve->at[i + 1],
                        1 + room * self->unit, 0);
      }
}

void
ink_face_pen_draw (const InkFacePen *self, const InkFaceCurve *curve, float width, float taper,
                   float room)
{
  float widths[INK_MAX_CURVE_POINTS];

  for (int i = 0; i + 1 < curve->count; i++)
    {
      float from_middle = (float)(2 * i + 1) / (float)(curve->count - 1) - 1;

      widths[i] = width * (1 - taper * from_middle * from_middle);
    }
  ink_face_pen_stroke (self, curve, widths, room);
}

void
ink_face_pen_spare (const InkFacePen *self, const InkFaceCurve *curve, float margin)
{
  for (int i = 0; i + 1 < curve->count; i++)
    ink_grid_stamp (&self->artist->delicate, curve->at[i], curve->at[i + 1],
                    2 + margin * self->unit, 0);
}

void
ink_face_pen_reserve (const InkFacePen *self, const InkFaceOutline *outline, float margin)
{
  const InkGrid *reserved = &self->artist->reserved;

  margin = 1.5f + margin * self->unit;
  INK_EACH_CELL_NEAR (i, at, outline, margin, reserved)
    if (ink_outline_depth (outline, at) > -margin)
      reserved->at[i] = self->artist->delicate.at[i] = 1;
}

InkFaceOutline
ink_outline_on_canvas (InkFaceOutline outline)
{
  for (int k = 0; k < outline.count; k++)
    outline.at[k] = ink_times (outline.at[k], INK_CANVAS_FINENESS);
  return outline;
}

float
ink_face_pen_mean_shade (const InkFacePen *self, const InkFaceOutline *outline, float margin)
{
  float sum = 0, count = 0;

  INK_EACH_CELL_NEAR (i, at, outline, margin + 1, &self->artist->threshold)
    if (ink_outline_depth (outline, at) > -margin - 0.7f)
      {
        sum += ink_face_pen_shade_at (self, at);
        count++;
      }
  return count > 0 ? sum / count : 1;
}

void
ink_face_pen_erase (const InkFacePen *self, const InkFaceOutline *outline)
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceOutline shape = ink_outline_on_canvas (*outline);

  INK_EACH_CELL_NEAR (i, at, &shape, 0, canvas)
    if (ink_outline_depth (&shape, at) > 0)
      canvas->at[i] = -2;
}
