/* Where no face is fitted to an animal, its eyes and its nose in ink are the photo's own dark
 * spots. */
#include "artist.h"

/* In cells. */
#define LID_REACH 5
/* In cells too. A smaller spot is a pupil, which a glint would break. */
#define SMALLEST_SHINY_EYE 10
/* A glint's radius against the eye's, and its least contrast. */
#define GLINT 0.08f
#define FAINTEST_GLINT 0.015f

/* A glint would make an eye of any shadow, so it takes two that lie side by side. */
static gboolean
has_fellow (const InkFigure *figure, const InkDarkSpot *spot)
{
  for (const InkDarkSpot *other = figure->spots; other < figure->spots + INK_MAX_DARK_SPOTS;
       other++)
    {
      InkVec apart = ink_minus (other->at, spot->at);

      if (fabsf (apart.y) < 0.45f * fabsf (apart.x) && fabsf (apart.x) < 10 * spot->radius
          && MAX (other->radius, spot->radius) < 1.7f * MIN (other->radius, spot->radius))
        return TRUE;
    }
  return FALSE;
}

/* The place near a spot's middle that stands out most from the dark on all sides of it. */
static gboolean
find_glint (const InkDarkSpot *spot, const InkGrid *tone, InkVec *glint)
{
  static const InkVec ways[] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
  float most = FAINTEST_GLINT;

  INK_EACH_CELL_NEAR (i, at, (&(InkFaceOutline){ 1, { spot->at } }), 0.45f * spot->radius, tone)
    {
      float around = 0;

      for (gsize k = 0; k < G_N_ELEMENTS (ways); k++)
        around =
            fmaxf (around,
                   ink_grid_sample (tone, ink_plus (at, ink_times (ways[k], 0.3f * spot->radius))));
      if (around < spot->tone && tone->at[i] - around > most)
        {
          most = tone->at[i] - around;
          *glint = at;
        }
    }
  return most > FAINTEST_GLINT;
}

/* It is solid, with its lights left open. The `lids` are drawn around it. */
static void
fill_eye (const InkArtist *self, const InkDarkSpot *spot, const InkGrid *tone, const InkGrid *lids,
          const InkGrid *field)
{
  InkVec glint = spot->at;
  gboolean has_glint = spot->radius > SMALLEST_SHINY_EYE && has_fellow (self->figure, spot)
                       && find_glint (spot, tone, &glint);

  INK_EACH_CELL_NEAR (i, at, (&(InkFaceOutline){ 1, { spot->at } }), spot->radius + LID_REACH,
                      field)
    {
      float depth = spot->radius - ink_distance (at, spot->at),
            ink = MAX (MIN (depth / INK_MASS_STEEPNESS, 2 * (spot->tone - tone->at[i])),
                       MIN ((depth + LID_REACH) / INK_MASS_STEEPNESS, lids->at[i]));

      if (has_glint)
        ink = MIN (ink, (ink_distance (at, glint) - 1 - GLINT * spot->radius) / INK_MASS_STEEPNESS);
      field->at[i] = depth > 0 ? ink : MAX (field->at[i], ink);
    }
}

void
ink_artist_reserve_animal_eyes (const InkArtist *self)
{
  const InkDarkSpot *eyes = self->figure->spots;

  for (int k = 0; k < INK_MAX_DARK_SPOTS && eyes[k].radius > 0 && !ink_job_stopped (self->job); k++)
    INK_EACH_CELL_NEAR (i, at, (&(InkFaceOutline){ 1, { eyes[k].at } }), eyes[k].radius,
                        &self->reserved)
      if (ink_distance (at, eyes[k].at) < 0.75f * eyes[k].radius)
        self->reserved.at[i] = self->delicate.at[i] = 1;
}

void
ink_artist_fill_animal_eyes (const InkArtist *self, const InkGrid *spots, const InkGrid *field)
{
  const InkDarkSpot *eyes = self->figure->spots;
  g_auto (InkGrid) calm = ink_grid_blur (self->job, &self->figure->tone, 1.3f),
                   lids = ink_grid_blur (self->job, spots, 1.2f);

  for (int k = 0; k < INK_MAX_DARK_SPOTS && eyes[k].radius > 0 && !ink_job_stopped (self->job); k++)
    fill_eye (self, eyes + k, &calm, &lids, field);
}
