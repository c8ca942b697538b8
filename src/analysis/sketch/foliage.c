/* Trees and bushes are green and rough. A colouring page gives them a shape, and no leaves. */
#include "figure.h"

#include "grid-specks.h"

/* Slopes: the most that one edge counts for, and the least mean among leaves. */
#define STEEPEST 3.5f
#define LEAFY 2.0f
/* In cells of `edges`. */
#define NARROWEST 5
#define LEAST_AREA 900

/* From yellow-green to the blue-green of firs. */
static float
greenness (InkColor lab)
{
  InkVec tint = ink_lab_tint (lab);

  return ink_ramp (0.2f * tint.y - tint.x, 0.01f, 0.07f)
         * ink_ramp (tint.y + 0.3f * tint.x, 0, 0.08f);
}

void
ink_figure_find_foliage (InkJob *job, InkFigure *figure)
{
  g_auto (InkGrid) slope = ink_figure_color_slope (job, figure, 0.6f),
                   green = ink_grid_like (job, &slope),
                   order = ink_figure_order (job, figure, &slope);

  INK_EACH_CELL (i, job, &slope)
    {
      green.at[i] = greenness (figure->colors[i]);
      slope.at[i] = MIN (slope.at[i], STEEPEST) * ink_ramp (order.at[i], 0.6f, 0.3f);
    }

  g_auto (InkGrid) rough = ink_grid_blur (job, &slope, 3),
                   leafy = ink_grid_blur (job, &green, 2.5f);
  INK_EACH_CELL (i, job, &leafy)
    leafy.at[i] = leafy.at[i] > 0.45f && rough.at[i] > LEAFY && figure->zones[i] == INK_ZONE_GROUND;

  /* Sky shows through a crown. */
  g_auto (InkGrid) wider = ink_grid_dilate (job, &leafy, 3),
                   cores = ink_grid_erode (job, &wider, 3 + NARROWEST),
                   whole = ink_grid_dilate (job, &cores, NARROWEST);
  ink_grid_drop_specks (job, &whole, LEAST_AREA, LEAST_AREA / 2.0f, NULL);
  INK_EACH_CELL (i, job, &whole)
    whole.at[i] = whole.at[i] > 0;
  figure->foliage = ink_grid_blur (job, &whole, 2.5f);
}
