/* Where no face is fitted to an animal, its eyes and its nose are the photo's own dark spots. */
#include "artist.h"

/* In cells. */
#define LID_REACH 5
/* In cells too. A smaller spot is a pupil, which a glint would break. */
#define SMALLEST_SHINY_EYE 10
/* A glint's radius against the eye's, and its least contrast. */
#define GLINT 0.08f
#define FAINTEST_GLINT 0.015f
/* On a colouring page: a spot's least radius, and how far it is drawn out at most. */
#define SMALLEST_OVAL 6.0f
#define MOST_STRETCH 0.25f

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

/* The oval that is as large as a spot's dark part, and lies as that does. */
static InkEllipse
oval_of (const InkDarkSpot *spot, const InkGrid *tone)
{
  InkVec sum = { 0 }, spread = { 0 };
  float area = 1, squares = 1;

  INK_EACH_CELL_NEAR (i, at, (&(InkFaceOutline){ 1, { spot->at } }), spot->radius, tone)
    if (tone->at[i] < spot->tone && ink_distance (at, spot->at) < spot->radius)
      {
        InkVec away = ink_minus (at, spot->at);

        area++;
        sum = ink_plus (sum, away);
        squares += ink_dot (away, away);
        spread = ink_plus (spread, ink_double_angle (away));
      }

  InkVec way = ink_half_angle (spread.x, spread.y);
  float radius = MAX (sqrtf (area / (float)G_PI), SMALLEST_OVAL),
        stretch = 1 + MIN (ink_length (spread) / squares, MOST_STRETCH);
  return (InkEllipse){ ink_plus (spot->at, ink_times (sum, 1 / area)),
                       ink_times (way, radius * stretch),
                       ink_times ((InkVec){ -way.y, way.x }, radius / stretch) };
}

void
ink_artist_draw_animal_spots (const InkArtist *self)
{
  const InkDarkSpot *spots = self->figure->spots;

  if (spots->radius == 0)
    return;

  g_auto (InkGrid) calm = ink_grid_blur (self->job, &self->figure->tone, 3);
  for (int k = 0; k < INK_MAX_DARK_SPOTS && spots[k].radius > 0 && !ink_job_stopped (self->job);
       k++)
    {
      InkEllipse oval = oval_of (&spots[k], &calm);
      float radius = ink_length (oval.minor);
      InkVec glint = ink_minus (oval.centre, (InkVec){ 0.3f * radius, 0.35f * radius });

      INK_EACH_CELL_NEAR (
          i, place, (&(InkFaceOutline){ 1, { ink_times (oval.centre, INK_CANVAS_FINENESS) } }),
          INK_CANVAS_FINENESS * (ink_length (oval.major) + 1), &self->canvas)
        {
          InkVec at = ink_times (place, 1.0f / INK_CANVAS_FINENESS);
          float depth = radius * (1 - ink_length (ink_ellipse_place (&oval, at)));

          self->canvas.at[i] =
              MIN (MAX (self->canvas.at[i], INK_CANVAS_FINENESS * depth),
                   INK_CANVAS_FINENESS * (ink_distance (at, glint) - 0.27f * radius));
        }
      ink_grid_stamp (&self->reserved, oval.centre, oval.centre, 1.6f * ink_length (oval.major), 0);
      ink_grid_stamp (&self->delicate, oval.centre, oval.centre, ink_length (oval.major) + 2, 0);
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
