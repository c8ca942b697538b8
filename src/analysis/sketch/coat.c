/* An animal's coat is drawn as if it were evenly lit, so that a white dog is pale in its shadows,
 * and a black one has a face. */
#include "figure.h"

/* Added to a tone before it is scaled, or the noise in the blacks would be all contrast. */
#define VEIL 0.04f
/* In cells: the radius of an eye or a nose, which is no shadow; and how far light is averaged. */
#define FEATURE 16
#define REACH 40.0f
/* The slope of tone that halves that. */
#define EDGE 0.004f
/* How much of the shade is taken out, and of the light. */
#define LIFT 0.5f
#define DIMMING 0.25f
/* What is added to the tone of black fur, and again on the head. */
#define SHEEN 0.05f

/* The tone of the fur around each place, up to the edge of a marking. */
static InkGrid
find_ground (InkJob *job, const InkGrid *tone)
{
  g_auto (InkGrid) calm = ink_grid_blur (job, tone, 4),
                   lightest = ink_grid_dilate (job, &calm, FEATURE);
  InkGrid ground = ink_grid_erode (job, &lightest, FEATURE);
  g_auto (InkGrid) hindrance = ink_grid_slope (job, &ground);

  INK_EACH_CELL (i, job, &hindrance)
    hindrance.at[i] /= EDGE;
  ink_grid_level (job, &ground, &hindrance, REACH);
  return ground;
}

void
ink_figure_even_coat (InkJob *job, const InkFigure *figure)
{
  const InkGrid *tone = &figure->tone;
  g_auto (InkGrid) ground = find_ground (job, tone);
  float usual = MAX (ink_grid_quantile (job, &ground, &figure->hair, 0.6f), 0.01f);

  INK_EACH_CELL (i, job, tone)
    if (figure->hair.at[i] > 0)
      {
        float own = MAX (ground.at[i], 0.0f),
              is_marking =
                  MAX (ink_ramp (own / usual, 0.3f, 0.15f), ink_ramp (own - usual, 0.35f, 0.5f)),
              sheen = SHEEN * (1 + ink_figure_on_head (figure, ink_grid_middle (tone, i))),
              even = own + (own < usual ? LIFT : DIMMING) * (1 - is_marking) * (usual - own);

        if (own < 0.3f)
          even = MAX (even, own + sheen * ink_ramp (own, 0.3f, 0));
        tone->at[i] += figure->hair.at[i] * (tone->at[i] + VEIL) * (even - own) / (own + VEIL);
      }
}
