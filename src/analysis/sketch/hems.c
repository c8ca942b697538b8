/* Necklines and cuffs. A dress can be as light as the skin, and then has no edge to follow. */
#include "artist.h"

#include "corners.h"

#define SMOOTHING 60
/* In the cells of the figure's `edges`: how far to each side colours are compared, and over how
 * much of the border. Sequins and lace cancel out along it, and a true change adds up. */
#define NEAR_SIDE 2
#define FAR_SIDE 5
#define STRETCH 10
/* The change of tint from which a border is a hem. */
#define PLAIN_STEP 0.13f

/* From skin to cloth, or none where the border has anything else beside it. */
static InkVec
tint_step (const InkFigure *figure, InkVec at, InkVec aside)
{
  InkVec step = { 0 };
  int skins = 0;

  for (int side = -1; side <= 1; side += 2)
    {
      InkZone zone = figure->zones[ink_grid_index (
          &figure->edges, ink_plus (at, ink_times (aside, (float)side * FAR_SIDE)))];
      InkColor lab = figure->colors[ink_grid_index (
          &figure->edges, ink_plus (at, ink_times (aside, (float)side * NEAR_SIDE)))];

      if (zone != INK_ZONE_SKIN && zone != INK_ZONE_BODY)
        return (InkVec){ 0 };
      skins += zone == INK_ZONE_SKIN;
      step = ink_plus (step, ink_times (ink_lab_tint (lab), zone == INK_ZONE_SKIN ? -1 : 1));
    }
  return skins == 1 ? step : (InkVec){ 0 };
}

InkStrokes *
ink_figure_trace_hems (InkJob *job, const InkFigure *figure)
{
  g_autofree guint32 *is_skin = ink_job_new (job, guint32, ink_grid_cells (job, &figure->edges));

  INK_EACH_CELL (i, job, &figure->edges)
    is_skin[i] = ink_zone_is_skin (figure->zones[i]);

  InkStrokes *hems = ink_borders_trace (job, &figure->edges, is_skin);
  if (!hems)
    return NULL;

  g_autofree InkVec *steps = ink_job_new (job, InkVec, hems->set.points.count);
  g_autofree guint8 *is_corner = ink_job_new (job, guint8, hems->set.points.count);
  for (gsize k = 0; k < hems->set.lines.count && !ink_job_stopped (job); k++)
    {
      InkSpan line = hems->set.lines.at[k];
      InkVec *point = hems->set.points.at + line.first;

      is_corner[line.first] = is_corner[line.first + line.count - 1] = !line.closed;
      ink_line_smooth (point, line, is_corner + line.first, SMOOTHING, steps);
      for (int i = 0; i < line.count; i++)
        steps[i] = tint_step (figure, point[i], ink_aside_at (point, line.count, i));
      for (int i = 0; i < line.count; i++)
        {
          int from = MAX (i - STRETCH, 0), to = MIN (i + STRETCH + 1, line.count);
          InkVec sum = { 0 };

          for (int n = from; n < to; n++)
            sum = ink_plus (sum, steps[n]);
          hems->weight.at[line.first + i] = ink_length (sum) / (float)(to - from) / PLAIN_STEP;
        }
    }
  ink_strokes_scale (hems, 2);
  return hems;
}
