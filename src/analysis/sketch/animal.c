/* No network marks an animal's eyes and nose. They are its spots that are darker than all around
 * them, where a shadow in fur always goes on in some direction. */
#include "figure.h"

#define STRIDE 2
#define SIZES 4
#define WAYS 12
/* A contrast counts in relation to the tone plus this, so that a black dog has eyes too. */
#define VEIL 0.22f
#define FAINTEST 0.09f

typedef struct
{
  const InkFigure *figure;
  InkGrid calm[SIZES], merit, size;
} Search;

static const float radii[SIZES] = { 9, 14, 22, 36 };

static void
judge_row (int y, InkScratch *scratch, gpointer data)
{
  static const InkVec ways[WAYS / 2] = { { 1, 0 }, { 0.87f, 0.5f },  { 0.5f, 0.87f },
                                         { 0, 1 }, { -0.5f, 0.87f }, { -0.87f, 0.5f } };
  const Search *self = data;

  for (int x = 0; x < self->merit.width; x++)
    {
      InkVec at = { (float)(STRIDE * x), (float)(STRIDE * y) };
      float *merit = ink_grid_row (&self->merit, y) + x;

      for (int size = 0;
           size < SIZES && self->figure->body.at[ink_grid_index (&self->figure->body, at)] > 0.9f;
           size++)
        {
          float own = self->calm[size].at[ink_grid_index (self->calm, at)],
                rise = own < 0.3f ? 1 : 0;

          for (int k = 0; k < WAYS && rise > FAINTEST * (own + VEIL); k++)
            {
              gsize cell = ink_grid_index (
                  self->calm,
                  ink_plus (at, ink_times (ways[k / 2], (k % 2 ? 1.4f : -1.4f) * radii[size])));

              rise = MIN (rise, self->figure->body.at[cell] * self->calm[size].at[cell] - own);
            }
          rise *= (1 + 0.15f * (float)size) / (own + VEIL);
          ink_grid_row (&self->size, y)[x] =
              rise > *merit ? (float)size : ink_grid_row (&self->size, y)[x];
          *merit = MAX (*merit, rise);
        }
    }
}

void
ink_figure_find_eyes (InkJob *job, InkFigure *figure)
{
  Search self = { figure, .merit = ink_grid_new (job, figure->tone.width / STRIDE + 1,
                                                 figure->tone.height / STRIDE + 1) };
  float bar = 2 * FAINTEST;

  self.size = ink_grid_like (job, &self.merit);
  for (int size = 0; size < SIZES; size++)
    self.calm[size] = ink_grid_blur (job, &figure->tone, 0.3f * radii[size]);
  ink_job_for_each (job, self.merit.height, judge_row, &self);
  for (int k = 0; k < INK_MAX_DARK_SPOTS && !ink_job_stopped (job); k++)
    {
      gsize best = 0;

      INK_EACH_CELL (i, job, &self.merit)
        best = self.merit.at[i] > self.merit.at[best] ? i : best;
      if (self.merit.at[best] < bar)
        break;

      int size = (int)self.size.at[best];
      InkVec at = ink_times (ink_grid_middle (&self.merit, best), STRIDE);
      float own = ink_grid_sample (&self.calm[size], at);
      figure->spots[k] =
          (InkDarkSpot){ at, 1.3f * radii[size], own + 0.4f * self.merit.at[best] * (own + VEIL) };
      bar = MAX (bar, 0.4f * self.merit.at[best]);
      INK_EACH_CELL (i, job, &self.merit)
        self.merit.at[i] *=
            (float)(ink_distance (ink_times (ink_grid_middle (&self.merit, i), STRIDE), at)
                    > 2.5f * radii[size]);
    }
  for (int size = 0; size < SIZES; size++)
    ink_grid_clear (&self.calm[size]);
  ink_grid_clear (&self.merit);
  ink_grid_clear (&self.size);
}
