/* Who has a beard. Stubble is too like skin to be found by its colour, so the places where it grows
 * are compared with the cheeks. */
#include "figure.h"

#include "lab.h"
#include "quantile.h"

/* Against the cheeks, whiskers are darker than the first or greyer than the second. */
#define DARK_WHISKERS 0.8f
#define GREY_WHISKERS 0.4f
/* A jaw often lies in shadow. */
#define DARK_JAW 0.62f
/* Their fine contrast; and how far apart it is measured, in the face's size. */
#define ROUGH_WHISKERS 0.052f
#define GRAIN_REACH 0.01f
/* Among the jaw's points. */
#define GOATEE_START 6

typedef struct
{
  InkFigure *figure;
  const InkPhotoCues *cues;
  const InkFace *face;
  float size, cheek_tone;
} Barber;

static float
roughness_at (const Barber *self, InkVec middle)
{
  const InkGrid *light = &self->cues->light;
  InkVec aside = { MAX (GRAIN_REACH * self->size, 1.5f), 0 };
  float sum = 0;

  for (int i = 0; i < 25; i++)
    {
      int column = i % 5 - 2, row = i / 5 - 2;
      InkVec at =
          ink_plus (middle, ink_times ((InkVec){ (float)column, (float)row }, 0.7f * aside.x));

      sum += fabsf ((ink_grid_sample (light, ink_plus (at, aside))
                     + ink_grid_sample (light, ink_minus (at, aside)))
                        / 2
                    - ink_grid_sample (light, at));
    }
  return sum / 25;
}

static gboolean
has_whiskers (const Barber *self, InkFacePart part, float darkest_skin)
{
  const InkFigure *figure = self->figure;
  InkFaceOutline places = ink_face_outline (self->face, part, 1 / self->cues->scale);
  InkColor skin = ink_lab_from_rgb (self->face->skin);
  float shades[INK_MAX_PART_POINTS], chromas[INK_MAX_PART_POINTS], grains[INK_MAX_PART_POINTS];

  for (int k = 0; k < places.count; k++)
    {
      InkColor lab =
          figure->colors[ink_grid_index (&figure->edges, ink_times (places.at[k], 0.5f))];

      shades[k] = ink_figure_shade_at (figure, self->cheek_tone, places.at[k]);
      chromas[k] = ink_length ((InkVec){ lab[1], lab[2] });
      grains[k] = roughness_at (self, places.at[k]);
    }
  return ink_quantile (grains, places.count, 0.5) > ROUGH_WHISKERS
         && (ink_quantile (shades, places.count, 0.5) < darkest_skin
             || ink_quantile (chromas, places.count, 0.5)
                    < GREY_WHISKERS * ink_length ((InkVec){ skin[1], skin[2] }) - 2);
}

InkFaceOutline
ink_beard_outline (const InkFace *face, InkBeard kind, float factor)
{
  InkFaceOutline jaw = ink_face_outline (face, INK_FACE_JAW, factor),
                 beard = ink_face_outline (face, ink_beard_border (kind, 0), factor),
                 other = ink_face_outline (face, ink_beard_border (kind, 1), factor);
  int start = kind == INK_BEARD_FULL ? 1 : GOATEE_START;

  for (int k = start; k < jaw.count - start; k++)
    beard.at[beard.count++] = jaw.at[k];
  while (other.count > 1)
    beard.at[beard.count++] = other.at[--other.count];
  return beard;
}

/* What is as light as the cheeks stays skin. */
static void
grow (const Barber *self, InkBeard kind, const InkGrid *calm_tone)
{
  const InkFigure *figure = self->figure;
  InkFaceOutline beard = ink_beard_outline (self->face, kind, 1 / self->cues->scale),
                 lips = ink_face_outline (self->face, INK_FACE_LIPS, 1 / self->cues->scale);
  float margin = 0.03f * self->size;

  INK_EACH_CELL_NEAR (i, at, &beard, margin, &figure->hair)
    if (figure->body.at[i] > 0.5f && ink_outline_depth (&beard, at) > -margin
        && ink_outline_depth (&lips, at) < 0)
      {
        figure->stubble.at[i] =
            ink_ramp (calm_tone->at[i] / (self->cheek_tone + 0.01f), 0.8f, 0.62f);
        figure->hair.at[i] = MAX (figure->hair.at[i], figure->stubble.at[i]);
        figure->skin.at[i] *= 1 - figure->stubble.at[i];
      }
}

void
ink_figure_find_beards (InkJob *job, InkFigure *figure, const InkPhotoCues *cues,
                        const InkFaces *faces)
{
  g_auto (InkGrid) calm_tone = { 0 };

  for (gsize k = 0; k < faces->list.count && !ink_job_stopped (job); k++)
    {
      const InkFace *face = &faces->list.at[k];
      Barber self = { figure, cues, face, face->size / cues->scale,
                      ink_figure_cheek_tone (figure, face, cues->scale) };

      if (self.size < INK_DETAILED_FACE || !has_whiskers (&self, INK_FACE_CHIN, DARK_WHISKERS)
          || !has_whiskers (&self, INK_FACE_ABOVE_LIPS, DARK_WHISKERS))
        continue;
      figure->beards[k] =
          has_whiskers (&self, INK_FACE_JOWLS, DARK_JAW) ? INK_BEARD_FULL : INK_BEARD_GOATEE;
      if (!calm_tone.at)
        calm_tone = ink_grid_blur (job, &figure->tone, 3);
      if (!ink_job_stopped (job))
        grow (&self, figure->beards[k], &calm_tone);
    }
}
