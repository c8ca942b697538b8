/* The jaw and the folds of a smile, and the order in which a face is drawn. */
#include "face-pen.h"

/* Against the cheeks' tone: the mean of both, and the least of one. */
#define DEEP_FOLD 0.022f
#define FAINT_FOLD 0.008f
/* From this turn on, all of the far jaw is hidden but the chin, which has so many points. */
#define FULL_TURN 1.15f
#define CHIN (3 * INK_STEPS_PER_LANDMARK)
/* Of a larger face's size. Cheeks that touch overlap less. */
#define OVERLAP 0.06f

/* The landmarks follow a jaw behind the face itself, in profile, and behind a neighbour's. */
static gboolean
is_hidden (const InkFacePen *self, int side, InkVec at)
{
  const InkFaces *faces = self->artist->sight.faces;
  float turn = ink_face_turn_to (self->face, side), scale = self->artist->cues->scale;
  InkFaceOutline front = ink_face_pen_outline (self, INK_FACE_FRONT + !side);

  if (turn > FULL_TURN || (turn > 0 && ink_outline_depth (&front, at) > 0))
    return TRUE;
  for (const InkFace *other = faces->list.at; other < self->face; other++)
    {
      InkFaceOutline oval = ink_face_outline (other, INK_FACE_OVAL, 1 / scale);

      if (ink_outline_depth (&oval, at) > OVERLAP * other->size / scale)
        return TRUE;
    }
  return FALSE;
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
          && ink_grid_sample (&figure->body, inside) > 0.5f
          && (abs (2 * i - jaw.count) < CHIN || !is_hidden (self, 2 * i > jaw.count, jaw.at[i])))
        seen.at[seen.count++] = jaw.at[i];
      else
        {
          if (seen.count > 2 * INK_STEPS_PER_LANDMARK)
            ink_face_pen_draw (self, &seen, 4, 0.5f, 6);
          seen.count = 0;
        }
    }
}

/* The folds beside the mouth, where both show. One alone would be a scar. */
static void
draw_smile (const InkFacePen *self)
{
  gboolean is_page = self->artist->settings->closed_only;
  InkFaceCurve folds[2];
  float depths[2] = { 0 };

  if (self->size < 1.5f * INK_DETAILED_FACE)
    return;
  for (int side = 0; side < 2; side++)
    {
      float clarity[INK_MAX_CURVE_POINTS];

      folds[side] = ink_face_pen_curve (self, INK_FACE_SMILE_LINE + side, 0);
      ink_face_pen_settle (self, &folds[side], 14, FALSE, clarity);
      for (int i = 0; i < folds[side].count; i++)
        depths[side] += clarity[i] / (float)folds[side].count;
    }

  float depth = (depths[0] + depths[1]) / 2;
  if (!(depth > DEEP_FOLD && MIN (depths[0], depths[1]) > FAINT_FOLD))
    return;
  for (int side = 0; side < 2; side++)
    {
      /* From the nose down, they would age a child, and be a moustache in a page's even line. */
      InkFaceCurve end = { .count = 0 };

      for (int i = folds[side].count / (is_page || depth < 2 * DEEP_FOLD ? 2 : 6);
           i < folds[side].count; i++)
        end.at[end.count++] = folds[side].at[i];
      ink_face_pen_draw (self, &end, 2.2f, 0.8f, 10);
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
                              ink_times (self.face->centre, 1 / artist->cues->scale))
                 < 0.5f)
        continue;
      for (int side = 0; side < 2; side++)
        if (ink_ear_shows (&artist->figure->ears[k][side]))
          ink_face_draw_ear (&self, &artist->figure->ears[k][side]);
      if (!ink_face_draw_sunglasses (&self))
        {
          ink_face_draw_eyes (&self);
          ink_face_draw_glasses (&self);
        }
      ink_face_draw_nose (&self, artist->figure->beards[k]);
      ink_face_draw_mouth (&self);
      if (!artist->settings->closed_only)
        draw_jaw (&self);
      else if (artist->figure->beards[k])
        ink_face_draw_beard (&self, artist->figure->beards[k]);
      if (!artist->figure->beards[k])
        draw_smile (&self);
    }
}
