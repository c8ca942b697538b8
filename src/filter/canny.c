/* Canny's edge detector, on colour and alpha. */
#include "canny.h"

#include "hysteresis.h"
#include "pen.h"
#include "thresholds.h"

#define LOW_TO_HIGH 0.5f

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

  if (!params->automatic)
    return ink_hysteresis (run->job, ridges, params->low, params->high);

  float high = ink_threshold_for_detail (ridges, params->detail);
  return ink_hysteresis (run->job, ridges, high * LOW_TO_HIGH, high);
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkCannyParams *params = run->params;
  InkPlane coverage = ink_pen_draw_map (run->stage[INK_CANNY_LINES], &params->style, tile, scratch);

  ink_style_paint (&params->style, run->input, &coverage, NULL, scratch, out);
}

const InkFilter ink_canny = {
  .params_size = sizeof (InkCannyParams),
  .stages = { { find_ridges, ink_ridges_free }, { keep_lines, ink_line_map_free } },
  .makes_alpha = ink_style_makes_alpha,
  .draw = draw,
};
