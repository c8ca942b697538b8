/* Nose, lips and jaw, and the order in which a face is drawn. */
#include "face-pen.h"

#include "lab.h"

/* With fewer, the lips are left to a colour or a pencil. */
#define FEW_BLACKS 0.2f
/* Against the cheeks' tone: how dark an open mouth has to be inside, and how much less if it is
 * red. */
#define DARK_MOUTH 0.33f
#define FOR_RED_MOUTH 0.3f
/* Against its width. Even on a colouring page, such a mouth is dark inside. */
#define WIDE_OPEN 0.26f
#define DEEP_FOLD 0.022f
/* Between these turns of the face, the far side of the nose is a line of its own. */
#define TURNED 0.2f
#define IN_PROFILE 0.95f

/* Its shadow on the lip would be a small moustache. */
static void
clear_under_nose (const InkFacePen *self)
{
  InkFaceOutline shadow = ink_face_pen_outline (self, INK_FACE_NOSE_BASE);
  InkVec middle = shadow.at[shadow.count / 2];

  for (int k = 0; k < shadow.count; k++)
    shadow.at[k] = ink_face_pen_lower (self, ink_lerp (shadow.at[k], middle, 0.3f), 13);
  ink_face_pen_reserve (self, &shadow, 8);
}

static void
draw_nose (const InkFacePen *self)
{
  static const float widths[] = { 2.4f, 3, 2.4f };
  InkFaceOutline wings[] = { ink_face_pen_outline (self, INK_FACE_NOSE_WING),
                             ink_face_pen_outline (self, INK_FACE_NOSE_BASE),
                             ink_face_pen_outline (self, INK_FACE_NOSE_WING + 1) };

  for (int k = 0; k < 3; k++)
    {
      InkFaceCurve curve = ink_face_curve_through (wings[k], 0, wings[k].count - 1);

      ink_face_pen_settle (self, &curve, 5, FALSE, NULL);
      ink_face_pen_draw (self, &curve, widths[k], 0.6f, 3.5f);
      ink_face_pen_spare (self, &curve, 8);
    }

  float turn = ink_face_turn (self->face);
  if (self->artist->settings->closed_only && fabsf (turn) > TURNED && fabsf (turn) < IN_PROFILE)
    {
      InkFaceCurve flank = ink_face_pen_curve (self, INK_FACE_NOSE_FLANK + (turn > 0), 1);

      ink_face_pen_draw (self, &flank, 2.6f, 0.6f, 8);
    }
}

/* Inks a cell as far as it lies inside `outer` and outside `inner`, which may be NULL. They are
 * slow to ask, and most cells stay paper anyway. */
static void
fill_between (const InkGrid *canvas, gsize cell, float depth, const InkFaceOutline *outer,
              const InkFaceOutline *inner)
{
  InkVec at = ink_grid_middle (canvas, cell);

  if (depth > canvas->at[cell])
    depth = fminf (depth, ink_outline_depth (outer, at));
  if (depth > canvas->at[cell] && inner)
    depth = fminf (depth, -ink_outline_depth (inner, at));
  canvas->at[cell] = MAX (canvas->at[cell], depth);
}

/* From 0 for teeth to 1 for a throat, however well it is lit. */
static float
redness_at (const InkFacePen *self, InkVec at, float cheeks)
{
  const InkFigure *figure = self->artist->figure;
  float sum = 0;

  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      {
        InkVec beside = { at.x / 2 + (float)x, at.y / 2 + (float)y };

        sum += ink_lab_tint (figure->colors[ink_grid_index (&figure->edges, beside)]).x / 9;
      }
  return ink_ramp (sum - cheeks, 0.04f, 0.2f);
}

/* The teeth are one clean shape: only what is really dark beside them is filled. */
static void
fill_mouth (const InkFacePen *self, const InkFaceOutline *mouth, float wideness)
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceOutline opening = ink_outline_on_canvas (*mouth);
  float cheeks = ink_lab_tint (ink_lab_from_rgb (self->face->skin)).x;

  INK_EACH_CELL_NEAR (i, at, &opening, 1, canvas)
    {
      float shade = 0;

      for (int k = -2; k <= 2; k++)
        shade += ink_face_pen_shade_at (
                     self, ink_plus (ink_times (at, 1.0f / INK_CANVAS_FINENESS),
                                     ink_times (self->right, 3 * self->unit * (float)k)))
                 / 5;
      /* The upper lip casts a shadow on the teeth. */
      shade = fmaxf (
          shade,
          0.7f
              * ink_face_pen_shade_at (
                  self, ink_face_pen_lower (self, ink_times (at, 1.0f / INK_CANVAS_FINENESS), 6)));
      fill_between (
          canvas, i,
          12
              * (DARK_MOUTH
                 + FOR_RED_MOUTH * wideness
                       * redness_at (self, ink_times (at, 1.0f / INK_CANVAS_FINENESS), cheeks)
                 - shade),
          &opening, NULL);
    }
}

/* Short strokes across lips that are darker than the skin. Lipstick is solid but for its shine. */
static void
shade_lips (const InkFacePen *self, const InkFaceOutline *lips, const InkFaceOutline *mouth)
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceOutline outer = ink_outline_on_canvas (*lips), inner = ink_outline_on_canvas (*mouth);
  float spacing = INK_CANVAS_FINENESS * MAX (5 * self->unit, 3.4f);

  if (self->artist->settings->blacks < FEW_BLACKS || self->artist->settings->strands == 0)
    return;
  INK_EACH_CELL_NEAR (i, at, &outer, 0, canvas)
    {
      float cover = 1.15f
                    * ink_ramp (
                        ink_face_pen_shade_at (self, ink_times (at, 1.0f / INK_CANVAS_FINENESS)),
                        0.72f, 0.3f),
            place = (ink_dot (at, self->right) + 0.25f * ink_dot (at, self->down)) / spacing;

      fill_between (canvas, i, spacing * (cover / 2 - fabsf (place - floorf (place) - 0.5f)) - 0.3f,
                    &outer, &inner);
    }
}

static void
draw_mouth (const InkFacePen *self)
{
  InkFaceOutline lips = ink_face_pen_outline (self, INK_FACE_LIPS),
                 mouth = ink_face_pen_outline (self, INK_FACE_MOUTH),
                 parting = ink_face_pen_outline (self, INK_FACE_UPPER_LIP_BOTTOM);
  InkFaceCurve lower = ink_face_pen_curve (self, INK_FACE_LOWER_LIP_TOP, 0);
  float gape = ink_distance (parting.at[parting.count / 2], lower.at[lower.count / 2]);
  gboolean is_page = self->artist->settings->closed_only, is_open = gape > 7 * self->unit,
           are_dark = self->size > INK_DETAILED_FACE
                      && (is_page || ink_face_pen_mean_shade (self, &lips, 0) < 0.8f);

  parting.at[0] = lips.at[0];
  parting.at[parting.count - 1] = lips.at[10];

  InkFaceCurve upper = ink_face_curve_through (parting, 0, parting.count - 1),
               top = ink_face_pen_curve (self, INK_FACE_UPPER_LIP_TOP,
                                         is_page    ? 0
                                         : are_dark ? 1
                                                    : 3),
               bottom = ink_face_pen_curve (self, INK_FACE_LOWER_LIP_BOTTOM,
                                            is_page && are_dark ? 0
                                            : are_dark          ? 2
                                                                : 3);
  ink_face_pen_reserve (self, &lips, 3);
  ink_face_pen_settle (self, &upper, is_open ? 2 : 5, FALSE, NULL);
  ink_face_pen_draw (self, &upper, 4.2f, 0.3f, 3);
  if (is_open)
    {
      ink_face_pen_draw (self, &lower, 2.8f, 0.1f, 3);
      if (!is_page || gape > WIDE_OPEN * ink_distance (lips.at[0], lips.at[10]))
        fill_mouth (self, &mouth,
                    ink_ramp (gape / ink_distance (lips.at[0], lips.at[10]), 0.2f, 0.3f));
    }
  if (self->size > INK_DETAILED_FACE && !is_page)
    shade_lips (self, &lips, &mouth);
  if (self->size < INK_DETAILED_FACE / 2.0f)
    return;
  ink_face_pen_settle (self, &bottom, 4, TRUE, NULL);
  ink_face_pen_draw (self, &bottom, 3, 0.7f, 5);
  /* On a small face, four lines would be a grimace. */
  if (self->size > (is_open ? 1.6f : 1) * INK_DETAILED_FACE)
    ink_face_pen_draw (self, &top, 1.8f, 0.6f, 3);
}

/* Where a beard, hair or a hand lies over it, there is no jaw to draw. */
static void
draw_jaw (const InkFacePen *self)
{
  const InkFigure *figure = self->artist->figure;
  InkFaceCurve jaw = ink_face_pen_curve (self, INK_FACE_JAW, 0), seen = { .count = 0 };
  float clarity[INK_MAX_CURVE_POINTS];

  ink_face_pen_settle (self, &jaw, 12, TRUE, clarity);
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
          if (seen.count > 2 * INK_STEPS_PER_LANDMARK)
            ink_face_pen_draw (self, &seen, 4, 0.5f, 6);
          seen.count = 0;
        }
    }
}

/* The folds beside the mouth, where both are deep. One alone would be a scar. */
static void
draw_smile (const InkFacePen *self)
{
  InkFaceCurve folds[2];

  if (self->size < 1.5f * INK_DETAILED_FACE)
    return;
  for (int side = 0; side < 2; side++)
    {
      float clarity[INK_MAX_CURVE_POINTS], depth = 0;

      folds[side] = ink_face_pen_curve (self, INK_FACE_SMILE_LINE + side, 0);
      ink_face_pen_settle (self, &folds[side], 14, FALSE, clarity);
      for (int i = 0; i < folds[side].count; i++)
        depth += clarity[i] / (float)folds[side].count;
      if (!(depth > DEEP_FOLD))
        return;
    }
  for (int side = 0; side < 2; side++)
    {
      /* From the nose down, they would be a moustache. */
      InkFaceCurve end = { .count = 0 };

      for (int i = folds[side].count / 2; i < folds[side].count; i++)
        end.at[end.count++] = folds[side].at[i];
      ink_face_pen_draw (self, &end, 2, 0, 6);
      ink_face_pen_spare (self, &end, 0);
    }
}

void
ink_artist_draw_faces (InkArtist *artist)
{
  const InkFaces *faces = ink_artist_knows_figure (artist) ? artist->sight.faces : NULL;

  for (gsize k = 0; faces && k < faces->list.count && !ink_job_stopped (artist->job); k++)
    {
      InkFacePen self = ink_face_pen (artist, &faces->list.at[k]);

      if (artist->sight.removes
          && ink_grid_sample (&artist->figure->body,
                              ink_face_pen_outline (&self, INK_FACE_CHEEKS).at[0])
                 < 0.5f)
        continue;
      for (int side = 0; side < 2; side++)
        if (ink_ear_shows (&artist->figure->ears[k][side]))
          ink_face_draw_ear (&self, &artist->figure->ears[k][side]);
      if (!artist->settings->closed_only || !ink_face_draw_sunglasses (&self))
        {
          ink_face_draw_eyes (&self);
          ink_face_draw_glasses (&self);
        }
      draw_nose (&self);
      if (!artist->figure->beards[k])
        clear_under_nose (&self);
      draw_mouth (&self);
      if (!artist->settings->closed_only)
        draw_jaw (&self);
      else if (artist->figure->beards[k])
        ink_face_draw_beard (&self, artist->figure->beards[k]);
      else
        draw_smile (&self);
    }
}
