/* On a colouring page, a beard's own border would be too ragged. The landmarks give its shape. */
#include "face-pen.h"

#include "hash.h"

/* In the face's 400ths. */
#define MOUSTACHE_LIFT 9.0f
#define TUFT_DEPTH 11.0f
#define OVERSHOOT 60.0f
#define WHISKER_SPACING 27.0f
#define WHISKER_LENGTH 36.0f
/* From this point of its border, the beard is ragged. */
#define FIRST_TUFT (3 * INK_STEPS_PER_LANDMARK + 1)
/* Against its length. */
#define WHISKER_CURL 0.13f

static InkFaceCurve
lifted_border (const InkFacePen *self, InkFacePart part)
{
  InkFaceCurve border = ink_face_pen_curve (self, part, 0);

  for (int i = 0; i < border.count; i++)
    border.at[i] = ink_minus (
        border.at[i],
        ink_times (self->down, MOUSTACHE_LIFT * self->unit
                                   * ink_ramp ((float)i / INK_STEPS_PER_LANDMARK, 3, 1)));
  return border;
}

/* From under the nose to the line around the face, so that both can be filled. */
static InkFaceCurve
border_of (const InkFacePen *self, InkFacePart part)
{
  const InkGrid *canvas = &self->artist->canvas;
  InkFaceCurve border = lifted_border (self, part);
  int given = border.count;
  InkVec onward = ink_unit (ink_minus (border.at[given - 1], border.at[given - 4]));

  for (int i = FIRST_TUFT; i + 3 < given; i += 3)
    border.at[i] = ink_face_pen_lower (self, border.at[i], TUFT_DEPTH);
  border.at[border.count++] =
      ink_plus (border.at[given - 1], ink_times (onward, OVERSHOOT * self->unit));
  for (int i = given / 2; i + 1 < border.count; i++)
    for (int k = 0, steps = 1 + (int)ink_distance (border.at[i], border.at[i + 1]); k < steps; k++)
      {
        InkVec at = ink_lerp (border.at[i], border.at[i + 1], (float)k / (float)steps);

        if (ink_grid_sample (canvas, ink_times (at, INK_CANVAS_FINENESS)) > 0)
          {
            border.at[i + 1] = at;
            border.count = i + 2;
            return border;
          }
      }
  border.count = given;
  return border;
}

static void
draw_whisker (const InkFacePen *self, InkVec from, InkVec to, float curl)
{
  InkVec aside = { WHISKER_CURL * curl * (to.y - from.y), WHISKER_CURL * curl * (from.x - to.x) };
  InkFaceOutline path = {
    3, { from, ink_plus (ink_lerp (from, to, 0.5f), aside), ink_minus (to, aside) }
  };
  InkFaceCurve whisker = ink_face_curve_through (path, 0, 2);

  ink_face_pen_draw (self, &whisker, 2, 0, 0);
  /* However short, it is no speck. */
  for (int i = 0; i + 1 < whisker.count; i++)
    ink_grid_stamp (&self->artist->delicate, whisker.at[i], whisker.at[i + 1], 3, 0);
}

/* Under the chin, with room for a step `onward`. */
static gboolean
is_in_long_beard (const InkFacePen *self, InkVec at, InkVec onward)
{
  const InkArtist *artist = self->artist;
  gsize cell = ink_grid_index (&artist->figure->edges, ink_times (ink_plus (at, onward), 0.5f));

  return artist->zones[cell] == INK_ZONE_FACE && artist->figure->zones[cell] == INK_ZONE_HAIR
         && ink_face_place (self->face, ink_times (at, artist->cues->scale)).y > 0.35f
         && at.y < (float)artist->threshold.height;
}

/* Strokes in staggered rows, which grow away from the forehead. */
static void
draw_whiskers (const InkFacePen *self, const InkFaceOutline *beard)
{
  const InkArtist *artist = self->artist;
  InkVec root = ink_minus (ink_times (self->face->centre, 1 / artist->cues->scale),
                           ink_times (self->down, 0.4f * self->size));
  float spacing = MAX (WHISKER_SPACING * self->unit, 13), margin = 3 + 3 * self->unit;
  int columns = (int)(0.6f * self->size / spacing),
      steps = (int)MAX (WHISKER_LENGTH * self->unit, 24);

  for (int column = -columns; column <= columns; column++)
    {
      InkVec way = ink_unit (ink_plus (ink_times (self->down, 0.7f * self->size),
                                       ink_times (self->right, spacing * (float)column)));

      for (int i = 0, run = 0; (float)i < 1.6f * self->size; i++)
        {
          InkVec at = ink_plus (root, ink_times (way, (float)i));
          gboolean is_free = (ink_outline_depth (beard, at) > margin
                              || is_in_long_beard (self, at, ink_times (way, 2 * margin)))
                             && artist->delicate.at[ink_grid_index (&artist->delicate, at)] <= 0;

          if (run == steps || (!is_free && 2 * run > steps))
            {
              InkVec start = ink_minus (at, ink_times (way, (float)run));

              draw_whisker (self, start, at,
                            (float)column / (float)columns
                                + ink_random ((guint32)i, (guint32)(column + columns)) - 0.5f);
              run = -steps / (column % 2 ? 2 : 3);
            }
          run = is_free ? run + 1 : column % 2 ? -steps / 3 : 0;
        }
    }
}

/* Two wings that end at the corners of the mouth. It is too low for rows of whiskers. */
static void
draw_moustache (const InkFacePen *self)
{
  InkFaceCurve lip = ink_face_pen_curve (self, INK_FACE_UPPER_LIP_TOP, 0);

  for (int side = 0; side < 2; side++)
    {
      InkFaceCurve border = lifted_border (self, INK_FACE_MOUSTACHE + side);

      ink_face_pen_draw (self, &border, 3, 0, 6);
      for (int i = 2; i < 3 * INK_STEPS_PER_LANDMARK && self->size > 2.2f * INK_DETAILED_FACE;
           i += 5)
        {
          int along = lip.count / 2 - 2 - 5 * i / 4;
          InkVec tip = lip.at[side ? lip.count - 1 - along : along];

          draw_whisker (self, ink_lerp (border.at[i], tip, 0.4f),
                        ink_lerp (border.at[i + 4], tip, 0.75f), side ? 0.5f : -0.5f);
        }
    }
}

void
ink_face_draw_beard (const InkFacePen *self, InkBeard kind)
{
  InkFaceOutline beard = ink_beard_outline (self->face, kind, 1 / self->artist->cues->scale);
  const InkGrid *reserved = &self->artist->reserved;

  if (kind == INK_BEARD_MOUSTACHE)
    draw_moustache (self);
  else
    {
      for (int side = 0; side < 2; side++)
        {
          InkFaceCurve border = border_of (self, ink_beard_border (kind, side));

          ink_face_pen_draw (self, &border, 3, 0, 6);
        }
      draw_whiskers (self, &beard);
    }
  INK_EACH_CELL_NEAR (i, at, &beard, 0, reserved)
    if (ink_outline_depth (&beard, at) > -6 * self->unit)
      reserved->at[i] = 1;
}
