/* Tones as real strokes. The pixels are painted from those, so they show what a plotter draws. */
#include "pen-shading.h"

#include "fit.h"
#include "layering.h"

/* Of the pen's width. */
#define TOLERANCE 0.12f

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  ink_need_penwork (needs, ((const InkPenShadingParams *)run->params)->work);
}

static InkPlane
paint (const InkStrokePen *painter, int zoom, InkRect tile, InkScratch *scratch)
{
  InkPlane large = ink_stroke_pen_draw (
               painter,
               (InkRect){ zoom * tile.x, zoom * tile.y, zoom * tile.width, zoom * tile.height },
               scratch),
           coverage = ink_plane_new_filled (scratch, tile, 0);

  for (int y = 0; y < large.rect.height; y++)
    for (int k = 0; k < zoom; k++)
      {
        const float *in = large.data + y * large.stride + k;
        float *restrict out = coverage.data + y / zoom * coverage.stride;

        for (gssize x = 0; x < tile.width; x++)
          out[x] += in[zoom * x] / (float)(zoom * zoom);
      }
  return coverage;
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkPenShadingParams *params = run->params;
  const InkPenwork *work = ink_get_penwork (run, params->work);
  InkLayering layering =
      ink_layering_new (tile, ink_shares_are_colored (&params->work.shares), scratch);

  for (int k = 0; k < work->pens; k++)
    if (run->plate.kind == INK_PLATE_ALL || run->plate.number == k + 1)
      ink_layering_add (&layering, paint (work->painters[k], work->zoom, tile, scratch),
                        work->colors[k]);
  ink_layering_paint (&layering, &params->style, run, scratch, out);
}

static void
add_straight (InkJob *job, const InkPolylines *lines, gboolean only_ends, InkCurves *curves)
{
  for (gsize i = 0; i < lines->lines.count; i++)
    {
      InkSpan line = lines->lines.at[i];
      gsize first = curves->anchors.count;

      for (int k = 0; k < line.count; k += only_ends ? MAX (line.count - 1, 1) : 1)
        ink_curves_add_corner (job, curves, lines->points.at[line.first + k]);
      ink_curves_end (job, curves, first, FALSE);
    }
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkPenShadingParams *params = run->params;
  const InkPenwork *work = ink_get_penwork (run, params->work);

  for (int k = 0; k < work->pens; k++)
    {
      gboolean is_outline = params->work.has_outlines && k == work->pens - 1;
      InkPen pen = { ink_shares_are_colored (&params->work.shares) ? work->colors[k]
                                                                   : params->style.ink,
                     work->pen_width };
      g_autofree guint8 *no_corners = ink_job_new (run->job, guint8, work->lines[k].points.count);
      InkLayer *layer =
          ink_drawing_add_layer (run->job, drawing, is_outline ? "outlines" : "pen", pen);

      if (!layer || ink_job_stopped (run->job))
        return;
      if (is_outline || params->work.method == INK_METHOD_FLOW)
        ink_fit_curves (run->job, &work->lines[k], no_corners, TOLERANCE * pen.width,
                        &layer->strokes);
      else
        add_straight (run->job, &work->lines[k], params->work.method == INK_METHOD_HATCH,
                      &layer->strokes);
    }
}

static void
list_plates (const InkRun *run, InkPlates *plates)
{
  const InkPenShadingParams *params = run->params;
  const InkPenwork *work = ink_get_penwork (run, params->work);

  ink_style_list_paper (run, plates);
  for (int k = 0; k < work->pens; k++)
    ink_plates_add_color (
        plates,
        params->work.has_outlines && k == work->pens - 1 ? INK_PLATE_LINES : INK_PLATE_SHADING, k,
        ink_shares_are_colored (&params->work.shares) ? work->colors[k] : params->style.ink);
}

static gboolean
is_grey (gconstpointer data)
{
  return ink_style_is_grey (data)
         && !ink_shares_are_colored (&((const InkPenShadingParams *)data)->work.shares);
}

const InkFilter ink_pen_shading = {
  .params_size = sizeof (InkPenShadingParams),
  .attend = ink_attend_with_ink,
  .list_analyses = list_analyses,
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = is_grey,
  .draw = draw,
  .list_plates = list_plates,
  .trace = trace,
};
