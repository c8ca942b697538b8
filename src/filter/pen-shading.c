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
      ink_layering_new (tile, ink_pens_are_colored (&params->work.separation), scratch);

  layering.multiplies = TRUE;
  for (int k = 0; k < work->pens; k++)
    if (run->plate.kind == INK_PLATE_ALL || run->plate.number == k + 1)
      ink_layering_add (&layering, paint (work->painters[k], work->zoom, tile, scratch),
                        work->colors[k]);
  ink_layering_paint (&layering, &params->style, run, scratch, out);
}

static gboolean
turns_at (const InkVec *point, InkSpan line, int i, float cosine)
{
  return i == 0 || i == line.count - 1
         || ink_dot (ink_unit (ink_minus (point[i], point[i - 1])),
                     ink_unit (ink_minus (point[i + 1], point[i])))
                < cosine;
}

static void
add_straight (InkJob *job, const InkPolylines *lines, float cosine, InkCurves *curves)
{
  for (gsize i = 0; i < lines->lines.count; i++)
    {
      InkSpan line = lines->lines.at[i];
      gsize first = curves->anchors.count;

      for (int k = 0; k < line.count; k++)
        if (turns_at (lines->points.at + line.first, line, k, cosine))
          ink_curves_add_corner (job, curves, lines->points.at[line.first + k]);
      ink_curves_end (job, curves, first, FALSE);
    }
}

/* With a corner wherever a line turns by an angle whose cosine is below that. */
static void
add_curved (InkJob *job, const InkPolylines *lines, float cosine, InkLayer *layer)
{
  g_autofree guint8 *is_corner = ink_job_new (job, guint8, lines->points.count);

  for (gsize i = 0; is_corner && i < lines->lines.count; i++)
    {
      InkSpan line = lines->lines.at[i];

      for (int k = 1; k + 1 < line.count; k++)
        is_corner[line.first + k] = turns_at (lines->points.at + line.first, line, k, cosine);
    }
  ink_fit_curves (job, lines, is_corner, TOLERANCE * layer->pen.width, &layer->strokes);
}

static InkColor
color_of (const InkPenShadingParams *params, const InkPenwork *work, int pen)
{
  return ink_pens_are_colored (&params->work.separation) ? work->colors[pen] : params->style.ink;
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkPenShadingParams *params = run->params;
  const InkPenwork *work = ink_get_penwork (run, params->work);
  InkShadingMethod method = params->work.method;

  for (int k = 0; k < work->pens; k++)
    {
      gboolean is_outline = params->work.has_outlines && k == work->pens - 1;
      InkPen pen = { color_of (params, work, k), work->pen_width };
      g_autofree char *name =
          g_strdup_printf ("%s #%06x", is_outline ? "outlines" : "pen", ink_color_code (pen.color));
      InkLayer *layer = ink_drawing_add_layer (run->job, drawing, name, pen);

      if (!layer || ink_job_stopped (run->job))
        return;
      layer->multiplies = ink_pens_are_colored (&params->work.separation);
      if (is_outline || method == INK_METHOD_FLOW)
        add_curved (run->job, &work->lines[k], is_outline ? -2 : 0.8f, layer);
      else
        add_straight (run->job, &work->lines[k], method == INK_METHOD_HATCH ? 0.9999f : 2,
                      &layer->strokes);
    }
}

static void
list_plates (const InkRun *run, InkPlates *plates)
{
  const InkPenShadingParams *params = run->params;
  const InkPenwork *work = ink_get_penwork (run, params->work);
  InkStyleMode mode = params->style.mode;

  ink_style_list_paper (run, plates);
  for (int k = 0; k < work->pens; k++)
    {
      ink_plates_add_color (plates,
                            params->work.has_outlines && k == work->pens - 1 ? INK_PLATE_LINES
                                                                             : INK_PLATE_SHADING,
                            k, color_of (params, work, k));
      plates->at[plates->count - 1].multiplies =
          ink_pens_are_colored (&params->work.separation)
          && (mode == INK_STYLE_INK_ON_WHITE || mode == INK_STYLE_INK_ON_CLEAR);
    }
}

static gboolean
is_grey (gconstpointer data)
{
  return ink_style_is_grey (data)
         && !ink_pens_are_colored (&((const InkPenShadingParams *)data)->work.separation);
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
