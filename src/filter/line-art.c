/* Clean ink from a photo or a scan. */
#include "line-art.h"

static InkLineStrokeSettings
stroke_settings (const InkLineArtParams *params)
{
  return (InkLineStrokeSettings){ params->lines, params->style.nib, params->smoothness,
                                  params->taper, params->pressure };
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  ink_need_line_strokes (needs, stroke_settings (run->params));
}

static const InkStrokePen *
pen_of (const InkRun *run)
{
  return ink_get_line_strokes (run, stroke_settings (run->params));
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkLineArtParams *params = run->params;
  /* A skeleton's pixels have whiskers that its strokes have not. */
  gboolean is_bare = params->lines.mode == INK_MODE_CONTOURS
                     && ink_get_contours (run, params->lines.contours)->scale == 1
                     && ink_draws_bare_pixels (&params->style.nib);
  InkPlane coverage = is_bare ? ink_pen_draw_map (ink_get_lines (run, params->lines),
                                                  &params->style.nib, tile, scratch)
                              : ink_stroke_pen_draw (pen_of (run), tile, scratch);

  ink_style_paint (&params->style, run, &coverage, NULL, scratch, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkLineArtParams *params = run->params;
  const InkStrokePen *pen = pen_of (run);

  ink_strokes_trace (run->job, pen->strokes, (InkPen){ params->style.ink, pen->nib.width },
                     params->tolerance, drawing);
}

static char *
describe (const InkRun *run)
{
  return ink_describe_strokes (pen_of (run)->strokes);
}

const InkFilter ink_line_art = {
  .params_size = sizeof (InkLineArtParams),
  .list_analyses = list_analyses,
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = ink_style_is_grey,
  .draw = draw,
  .trace = trace,
  .describe = describe,
};
