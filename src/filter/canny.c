/* Canny's edge detector, on colour and alpha. */
#include "canny.h"

#include "hysteresis.h"
#include "stroke-pen.h"

static gpointer
find_ridges (const InkRun *run)
{
  const InkCannyParams *params = run->params;

  return ink_ridges_find (run->job, run->input, params->sigma);
}

static gpointer
keep_lines (const InkRun *run)
{
  const InkCannyParams *params = run->params;
  const InkRidges *ridges = run->stage[INK_CANNY_RIDGES];

  if (params->automatic)
    return ink_hysteresis_for_detail (run->job, ridges, params->detail);
  return ink_hysteresis (run->job, ridges, params->low, params->high);
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkCannyParams *params = run->params;
  InkPlane coverage = ink_pen_draw_map (run->stage[INK_CANNY_LINES], &params->style, tile, scratch);

  ink_style_paint (&params->style, run->input, &coverage, NULL, scratch, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkCannyParams *params = run->params;
  g_autoptr (InkStrokes) strokes =
      ink_strokes_link (run->job, run->stage[INK_CANNY_LINES], (InkLinking){ .crossing.base = 1 });

  ink_strokes_smooth (run->job, strokes, 0, FALSE);
  ink_strokes_trace (run->job, strokes, params->tolerance, drawing);
  ink_style_drawing (&params->style, drawing);
}

const InkFilter ink_canny = {
  .params_size = sizeof (InkCannyParams),
  .stages = { { find_ridges, ink_ridges_free }, { keep_lines, ink_line_map_free } },
  .makes_alpha = ink_style_makes_alpha,
  .draw = draw,
  .trace = trace,
};
