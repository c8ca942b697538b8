/* A slow change of tone would fall into bands, and a blurred hedge into camouflage. */
#include "canvas.h"

#include "subject/subject.h"

/* In cells at the usual size: what is looked at for edges, and how far an even place is evened. */
#define EDGE_SIGMA 8.0f
#define REACH 420.0f
/* The slope of colour from which an edge holds that up, and by how much at twice the slope. */
#define GENTLE_SLOPE 0.36f
#define HINDRANCE 42.0f
/* What the lengths of its pieces are multiplied by. */
#define COARSENESS 2.2f
/* What lies so near to the subject, and differs so much from its ground, may belong to it. */
#define NEARBY 30.0f
#define STRIKING 24.0f

static gboolean
is_behind (const InkCanvas *self, gsize i, float most_subject)
{
  return !self->photo[i][3]
         && ink_subject_at (self->sight.subject, ink_canvas_place (self, i)) < most_subject;
}

static InkGrid
channel_of (const InkCanvas *self, int c)
{
  InkGrid channel = ink_grid_like (self->job, &self->unit);

  INK_EACH_CELL (i, self->job, &channel)
    channel.at[i] = self->simple[i][c];
  return channel;
}

/* Of the background alone. Behind the subject it goes on as it is around. */
static InkGrid
blurred_behind (InkJob *job, const InkGrid *grid, const InkGrid *behind, const InkGrid *total,
                float sigma)
{
  g_auto (InkGrid) weighted = ink_grid_like (job, grid);

  INK_EACH_CELL (i, job, grid)
    weighted.at[i] = grid->at[i] * behind->at[i];

  InkGrid blurred = ink_grid_blur (job, &weighted, sigma);
  INK_EACH_CELL (i, job, grid)
    blurred.at[i] = (blurred.at[i] + 1e-4f * grid->at[i]) / (total->at[i] + 1e-4f);
  return blurred;
}

void
ink_canvas_calm_background (const InkCanvas *self)
{
  InkJob *job = self->job;
  g_auto (InkGrid) behind = ink_grid_like (job, &self->unit),
                   hindrance = ink_grid_like (job, &behind);
  float sigma = EDGE_SIGMA * self->scale;
  InkGrid channels[3];

  INK_EACH_CELL (i, job, &behind)
    behind.at[i] = (float)is_behind (self, i, 0.1f);

  g_auto (InkGrid) total = ink_grid_blur (job, &behind, sigma);
  for (int c = 0; c < 3; c++)
    {
      g_auto (InkGrid) own = channel_of (self, c);

      channels[c] = blurred_behind (job, &own, &behind, &total, sigma);

      g_auto (InkGrid) slope = ink_grid_slope (job, &channels[c]);
      INK_EACH_CELL (i, job, &slope)
        hindrance.at[i] += slope.at[i] * slope.at[i] * self->scale * self->scale;
    }
  INK_EACH_CELL (i, job, &hindrance)
    hindrance.at[i] = total.at[i] < 0.2f
                          ? 1e4f
                          : HINDRANCE * MAX (sqrtf (hindrance.at[i]) / GENTLE_SLOPE - 1, 0.0f);
  for (int c = 0; c < 3; c++)
    {
      ink_grid_level (job, &channels[c], &hindrance, REACH * self->scale);

      g_auto (InkGrid) level = channels[c];
      channels[c] = blurred_behind (job, &level, &behind, &total, sigma);
    }

  g_auto (InkGrid) remoteness = ink_grid_blur (job, &behind, NEARBY * self->scale);
  INK_EACH_CELL (i, job, &behind)
    if (is_behind (self, i, 0.5f))
      {
        InkColor calm = { channels[0].at[i], channels[1].at[i], channels[2].at[i] };

        if (remoteness.at[i] < 0.995f
            && ink_color_squared (self->simple[i] - calm) > STRIKING * STRIKING)
          continue;
        self->photo[i] = self->simple[i] = calm;
        self->unit.at[i] *= behind.at[i] > 0 ? COARSENESS : 1;
      }
  for (int c = 0; c < 3; c++)
    ink_grid_clear (&channels[c]);
}
