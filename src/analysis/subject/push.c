#include "push.h"

#include "glance.h"
#include "grid.h"
#include "quantile.h"

/* A few lamps or glints are no highlights. */
#define HIGHLIGHT_SHARE 0.995
/* Highlights above the first are left alone. Below the second, they are raised to the third. */
#define DIM 0.8f
#define VERY_DIM 0.65f
#define PUSHED 0.9f
/* More would show only noise. */
#define STRONGEST 6.0f

float
ink_push_needed (InkJob *job, const InkReduced *picture, float ceiling)
{
  if (ink_job_stopped (job))
    return 1;

  const InkColor *colors = (const InkColor *)picture->pixels;
  double counts[256] = { 0 };
  /* A cut-out has lost the rest of its photo, so what is clear counts as light. */
  for (gsize i = 0; i < (gsize)picture->source.width * picture->source.height; i += 3)
    {
      InkColor color = ink_glance_color (colors[i]);

      counts[(int)(255 * CLAMP (MAX (color[0], MAX (color[1], color[2])), 0.0f, 1.0f))]++;
    }

  float highlight = (float)(1 + ink_histogram_quantile (counts, HIGHLIGHT_SHARE)) / 256,
        raised = highlight + (PUSHED - highlight) * ink_ramp (highlight, DIM, VERY_DIM);
  return fmaxf (1, fminf (fminf (raised, ceiling) / highlight, STRONGEST));
}

void
ink_push (InkJob *job, const InkReduced *picture, float gain)
{
  if (gain <= 1 || ink_job_stopped (job))
    return;

  InkColor *colors = (InkColor *)picture->pixels;
  for (gsize i = 0; i < (gsize)picture->source.width * picture->source.height; i++)
    for (int c = 0; c < 3; c++)
      colors[i][c] = MIN (gain * colors[i][c], colors[i][3]);
}
