/* Skin is what is like a face's own cheeks: loosely inside the face, and strictly outside. */
#include "skin.h"

#include "lab.h"
#include "quantile.h"
#include "subject.h"

/* Lengths are shares of the face's size. */
#define FEATURE_MARGIN 0.03f
#define PROFILE_MARGIN 0.015f
#define BODY_REACH 5.0f
/* Chromas. Skin under the first is grey, and from the second its hue counts in full. */
#define GREY_SKIN 6
#define TINTED_SKIN 10

typedef struct
{
  InkFaces *faces;
  const InkColor *colors;
  InkColor labs[INK_MAX_FACES];
} Finding;

static InkColor
cheek_color (const Finding *self, const InkFace *face)
{
  InkFaceOutline cheeks = ink_face_outline (face, INK_FACE_CHEEKS, 1 / self->faces->scale);
  InkColor median = { 0, 0, 0, 1 };

  for (int c = 0; c < 3; c++)
    {
      float values[INK_MAX_PART_POINTS];

      for (int k = 0; k < cheeks.count; k++)
        values[k] = self->colors[ink_grid_index (&self->faces->skin, cheeks.at[k])][c];
      median[c] = ink_quantile (values, cheeks.count, 0.5);
    }
  return median;
}

static void
mark_part (const InkFaces *faces, const InkFace *face, InkFacePart part, float margin,
           const InkGrid *grid)
{
  InkFaceOutline outline = ink_face_outline (face, part, 1 / faces->scale);
  float soft = 1 + FEATURE_MARGIN * face->size / faces->scale,
        reach = margin * face->size / faces->scale;

  INK_EACH_CELL_NEAR (i, at, &outline, reach + soft, grid)
    {
      float share = 0.5f + (ink_outline_depth (&outline, at) + reach) / soft;

      grid->at[i] = CLAMP (share, grid->at[i], 1.0f);
    }
}

/* Without colour, skin can be told only on the forehead and the neck. A collar is lighter. */
static float
may_be_bare (const InkFace *face, InkVec at, float tone)
{
  InkVec place = ink_face_place (face, at);

  return place.y < 0
             ? ink_ramp (ink_length ((InkVec){ 1.5f * place.x, place.y + 0.1f }), 0.85f, 0.8f)
             : ink_ramp (ink_length ((InkVec){ 1.3f * place.x, place.y - 0.28f }), 0.58f, 0.53f)
                   * ink_ramp (tone, 1.15f, 1.05f);
}

static void
judge_row (int y, InkScratch *scratch, gpointer data)
{
  const Finding *self = data;
  const InkFaces *faces = self->faces;

  for (gsize i = (gsize)y * faces->skin.width, end = i + faces->skin.width; i < end; i++)
    {
      InkVec at = ink_times (ink_grid_middle (&faces->skin, i), faces->scale);
      float nearest = INFINITY;

      for (gsize k = 0; k < faces->list.count; k++)
        {
          float distance = ink_distance (at, faces->list.at[k].centre) / faces->list.at[k].size;

          faces->owners[i] = distance < nearest ? (guint8)k : faces->owners[i];
          nearest = MIN (nearest, distance);
        }
      if (nearest > BODY_REACH)
        continue;

      InkColor own = self->labs[faces->owners[i]], lab = ink_lab_from_rgb (self->colors[i]);
      float inside = faces->ovals.at[i], tone = (lab[0] + 8) / (own[0] + 8),
            apart = ink_length ((InkVec){ lab[1] - own[1], lab[2] - own[2] }),
            likeness = MIN (7 * (tone - 0.48f + 0.11f * inside), (9.5f + 12 * inside - apart) / 3);

      float hue = ink_ramp (ink_length ((InkVec){ own[1], own[2] }), GREY_SKIN, TINTED_SKIN);

      if (hue < 1)
        likeness = MIN (likeness,
                        hue + inside + may_be_bare (&faces->list.at[faces->owners[i]], at, tone));
      faces->skin.at[i] = CLAMP (likeness, 0.0f, 1.0f) * self->colors[i][3];
    }
}

void
ink_faces_find_skin (InkJob *job, InkFaces *faces, const InkReduced *picture)
{
  static const InkFacePart features[] = { INK_FACE_EYE,      INK_FACE_EYE + 1, INK_FACE_BROW,
                                          INK_FACE_BROW + 1, INK_FACE_NOSE,    INK_FACE_LIPS };
  static const InkFacePart profile[] = { INK_FACE_NOSE,       INK_FACE_LIPS,
                                         INK_FACE_NOSE_FLANK, INK_FACE_NOSE_FLANK + 1,
                                         INK_FACE_FRONT,      INK_FACE_FRONT + 1 };
  Finding self = { .faces = faces, .colors = (const InkColor *)picture->pixels };

  faces->skin = ink_grid_new (job, picture->source.width, picture->source.height);
  faces->features = ink_grid_like (job, &faces->skin);
  faces->ovals = ink_grid_like (job, &faces->skin);
  faces->owners = ink_job_new (job, guint8, ink_grid_cells (job, &faces->skin));
  for (gsize k = 0; k < faces->list.count && !ink_job_stopped (job); k++)
    {
      InkFace *face = &faces->list.at[k];

      face->skin = cheek_color (&self, face);
      self.labs[k] = ink_lab_from_rgb (face->skin);
      face->is_grey = ink_length ((InkVec){ self.labs[k][1], self.labs[k][2] }) < GREY_SKIN;
      mark_part (faces, face, INK_FACE_OVAL, 0, &faces->ovals);
      for (gsize n = 0; n < G_N_ELEMENTS (features); n++)
        mark_part (faces, face, features[n], FEATURE_MARGIN, &faces->features);
      /* These stand out from a face that is turned far. */
      for (gsize n = 0; n < G_N_ELEMENTS (profile); n++)
        mark_part (faces, face, profile[n], PROFILE_MARGIN, &faces->ovals);
    }
  ink_job_for_each (job, faces->skin.height, judge_row, &self);
}

float
ink_skin_at (const InkSight *sight, InkVec at)
{
  const InkFaces *faces = sight->faces;

  /* Grey skin has no colour to keep, and a few tones of its own would be harsher than the
   * palette's. */
  if (ink_nearest_face (faces, at)->is_grey)
    return 0;
  return ink_faces_at (faces, &faces->skin, at)
         * (sight->subject ? ink_subject_at (sight->subject, at)
                           : ink_faces_at (faces, &faces->ovals, at));
}
