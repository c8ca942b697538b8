/* Checks and flowers would cut a garment into a jigsaw, and so would gravel or leaves a scene.
 * There, only the edges count that show from afar. */
#include "figure.h"

#include "grid-specks.h"

/* In cells of `edges`. A collar or a hand is as busy as a pattern, but not so wide. */
#define NARROWEST_PATTERN 7
#define FROM_AFAR 5.5f
/* Slopes: the most that one edge counts for, and the least mean of a pattern. */
#define STEEPEST 6.0f
#define PATTERNED 3.5f
/* What the slope from afar adds to that, and what it is worth as an edge. */
#define AGAINST_SHAPES 0.2f
#define AS_EDGE 0.55f
/* The slope of a print's edges, the same against that from afar, and the share of it that lies near
 * one. */
#define BOLD 11.5f
#define FADING 6
#define PRINTED 0.68f
/* Areas: in squares of a face's size, but at most in cells; and in a scene. */
#define LEAST_PATTERN 0.8f
#define LARGE_PATTERN 4000.0f
#define LEAST_IN_SCENE 2400.0f
/* How well the edges of what is built, and of what has grown, keep to two ways at right angles. */
#define BUILT 0.45f
#define GROWN 0.15f

InkGrid
ink_figure_order (InkJob *job, const InkFigure *figure, const InkGrid *slope)
{
  g_auto (InkGrid) calm = ink_grid_blur (job, &figure->tone, 1.2f),
                   cosine = ink_grid_like (job, slope), sine = ink_grid_like (job, slope);

  INK_EACH_CELL (i, job, slope)
    {
      InkVec at = ink_figure_place (figure, i);
      InkVec rise = { ink_grid_sample (&calm, (InkVec){ at.x + 1, at.y })
                          - ink_grid_sample (&calm, (InkVec){ at.x - 1, at.y }),
                      ink_grid_sample (&calm, (InkVec){ at.x, at.y + 1 })
                          - ink_grid_sample (&calm, (InkVec){ at.x, at.y - 1 }) },
             /* At four times its angle, it is the same as those at right angles to it. */
          way = ink_double_angle (ink_double_angle (ink_unit (rise)));

      cosine.at[i] = slope->at[i] * way.x;
      sine.at[i] = slope->at[i] * way.y;
    }

  g_auto (InkGrid) cosines = ink_grid_blur (job, &cosine, 7), sines = ink_grid_blur (job, &sine, 7);
  InkGrid order = ink_grid_blur (job, slope, 7);
  INK_EACH_CELL (i, job, &order)
    order.at[i] = ink_length ((InkVec){ cosines.at[i], sines.at[i] }) / (order.at[i] + 0.01f);
  return order;
}

/* In a scene, windows are no pattern, and nor is what the scene is about. */
static void
spare_buildings_and_motif (InkJob *job, const InkFigure *figure, const InkGrid *slope)
{
  g_auto (InkGrid) order = ink_figure_order (job, figure, slope);

  INK_EACH_CELL (i, job, &order)
    slope->at[i] *=
        1.15f * ink_ramp (order.at[i], BUILT, GROWN)
        * ink_ramp (ink_figure_interest_at (figure, ink_figure_place (figure, i)), 1.7f, 0.95f);
}

/* Above 0 where it is busy. */
static InkGrid
find_undergrowth (InkJob *job, const InkFigure *figure, const InkGrid *slope, const InkGrid *coarse)
{
  INK_EACH_CELL (i, job, slope)
    slope->at[i] = MIN (slope->at[i], STEEPEST);
  spare_buildings_and_motif (job, figure, slope);

  InkGrid busy = ink_grid_blur (job, slope, 3);
  INK_EACH_CELL (i, job, &busy)
    busy.at[i] -= PATTERNED + AGAINST_SHAPES * coarse->at[i];
  return busy;
}

/* The same in cloth. A print is bolder than seams and creases, and unlike a strap it fades from
 * afar. */
static InkGrid
find_print (InkJob *job, const InkGrid *slope, const InkGrid *coarse)
{
  g_auto (InkGrid) is_near = ink_grid_dilate (job, slope, 2),
                   around = ink_grid_blur (job, coarse, 6);

  INK_EACH_CELL (i, job, &is_near)
    is_near.at[i] = (float)(is_near.at[i] > MAX (BOLD, FADING * around.at[i])) - PRINTED;
  return ink_grid_blur (job, &is_near, 5);
}

static InkGrid
find_pattern (InkJob *job, const InkFigure *figure, const InkGrid *coarse, InkZone zone,
              float least_area)
{
  g_auto (InkGrid) slope = ink_figure_color_slope (job, figure, 0.8f),
                   busy = zone == INK_ZONE_BODY ? find_print (job, &slope, coarse)
                                                : find_undergrowth (job, figure, &slope, coarse);

  INK_EACH_CELL (i, job, &busy)
    busy.at[i] = figure->zones[i] == zone && busy.at[i] > 0;

  g_auto (InkGrid) cores = ink_grid_erode (job, &busy, NARROWEST_PATTERN),
                   whole = ink_grid_dilate (job, &cores, NARROWEST_PATTERN + 3);
  ink_grid_drop_specks (job, &whole, least_area, least_area / 4, NULL);
  INK_EACH_CELL (i, job, &whole)
    whole.at[i] =
        whole.at[i] > 0 && figure->zones[i] == zone
        && ink_figure_on_limb (figure, ink_grid_index (&figure->tone, ink_figure_place (figure, i)))
               < 0.5f;
  return ink_grid_blur (job, &whole, 1.5f);
}

void
ink_figure_calm_patterns (InkJob *job, InkFigure *figure, const InkFaces *faces, float scale)
{
  float size = faces ? faces->list.at->size / (2 * scale) : 0;
  g_auto (InkGrid) coarse = ink_figure_color_slope (job, figure, FROM_AFAR);

  figure->pattern =
      find_pattern (job, figure, &coarse, faces ? INK_ZONE_BODY : INK_ZONE_GROUND,
                    faces ? MIN (LEAST_PATTERN * size * size, LARGE_PATTERN) : LEAST_IN_SCENE);

  /* A bold pattern still shows from afar, but alike all over. */
  g_auto (InkGrid) around = ink_grid_blur (job, &coarse, 12);
  INK_EACH_CELL (i, job, &coarse)
    figure->edges.at[i] +=
        figure->pattern.at[i]
        * (AS_EDGE * coarse.at[i] / MAX (0.5f * around.at[i], 1.0f) - figure->edges.at[i]);
}
