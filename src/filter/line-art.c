/* Clean ink from a photo or a scan. */
#include "line-art.h"

#include "layering.h"

static InkLineStrokeSettings
stroke_settings (const InkLineArtParams *params)
{
  return (InkLineStrokeSettings){ params->lines, params->style.nib, params->smoothness,
                                  params->taper, params->pressure,  params->is_refined };
}

static InkCenterlineSettings
centerline_settings (const InkLineArtParams *params)
{
  return (InkCenterlineSettings){ stroke_settings (params), params->scan };
}

/* NULL for contours. */
static const InkCenterlines *
centerlines_of (const InkRun *run)
{
  const InkLineArtParams *params = run->params;

  return params->mode == INK_MODE_CENTERLINE
             ? ink_get_centerlines (run, centerline_settings (params))
             : NULL;
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  const InkLineArtParams *params = run->params;

  if (params->mode == INK_MODE_CENTERLINE)
    ink_need_centerlines (needs, centerline_settings (params));
  else
    ink_need_line_strokes (needs, stroke_settings (params));
}

static const InkStrokePen *
pen_of (const InkRun *run)
{
  return ink_get_line_strokes (run, stroke_settings (run->params));
}

static void
draw_scan (const InkRun *run, const InkCenterlines *lines, InkRect tile, InkScratch *scratch,
           float *out)
{
  const InkLineArtParams *params = run->params;
  InkColor ink = params->style.ink;
  InkLayering layering = ink_layering_new (tile, params->scan.inks > 1, scratch);

  if (lines->solids.paths.count && ink_plate_has (run->plate, INK_PLATE_BLACKS))
    {
      InkPlane solids = lines->outlines ? ink_stroke_pen_draw (lines->outlines, tile, scratch)
                                        : ink_coverage_read (&lines->fill, tile, scratch);

      if (!params->style.nib.antialias)
        ink_pen_harden (&solids);
      ink_layering_add (&layering, solids, ink);
    }
  for (int i = 0; i < lines->inks; i++)
    if (ink_plate_has (run->plate, INK_PLATE_LINES)
        && (!run->plate.number || run->plate.number == i + 1))
      ink_layering_add (&layering, ink_stroke_pen_draw (lines->pens[i], tile, scratch),
                        lines->colors[i]);
  ink_layering_paint (&layering, &params->style, run, scratch, out);
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkLineArtParams *params = run->params;

  if (centerlines_of (run))
    {
      draw_scan (run, centerlines_of (run), tile, scratch, out);
      return;
    }

  gboolean is_bare = ink_get_contours (run, params->lines.contours)->scale == 1
                     && ink_draws_bare_pixels (&params->style.nib);
  InkPlane coverage = is_bare ? ink_pen_draw_map (ink_get_lines (run, params->lines),
                                                  &params->style.nib, tile, scratch)
                              : ink_stroke_pen_draw (pen_of (run), tile, scratch);

  ink_style_paint (&params->style, run, &coverage, NULL, scratch, out);
}

static void
trace_scan (const InkRun *run, const InkCenterlines *lines, InkDrawing *drawing)
{
  const InkLineArtParams *params = run->params;
  InkPen pen = { params->style.ink, params->style.nib.width };

  if (lines->fill.at)
    ink_drawing_add_ink (run->job, drawing, "solid areas", pen.color, &lines->solids,
                         ink_source_rect (run->input));
  else if (lines->outlines)
    {
      InkLayer *layer = ink_drawing_add_layer (run->job, drawing, "solid areas", pen);

      if (layer)
        ink_curves_append (run->job, &layer->strokes, &lines->solids);
    }
  for (int i = 0; i < lines->inks; i++)
    {
      pen.color = params->scan.inks > 1 ? lines->colors[i] : pen.color;
      (params->scan.keep_width ? ink_strokes_trace_widths : ink_strokes_trace) (
          run->job, lines->pens[i]->strokes, pen, params->tolerance, drawing);
    }
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkLineArtParams *params = run->params;

  if (centerlines_of (run))
    trace_scan (run, centerlines_of (run), drawing);
  else
    ink_strokes_trace (run->job, pen_of (run)->strokes,
                       (InkPen){ params->style.ink, pen_of (run)->nib.width }, params->tolerance,
                       drawing);
}

static void
list_plates (const InkRun *run, InkPlates *plates)
{
  const InkCenterlines *lines = centerlines_of (run);

  ink_style_list_paper (run, plates);
  if (lines && lines->solids.paths.count)
    ink_plates_add (plates, INK_PLATE_BLACKS);
  if (!lines || lines->inks < 2)
    ink_plates_add (plates, INK_PLATE_LINES);
  else
    for (int i = 0; i < lines->inks; i++)
      ink_plates_add_color (plates, INK_PLATE_LINES, i, lines->colors[i]);
}

static gboolean
is_grey (gconstpointer data)
{
  const InkLineArtParams *params = data;

  return ink_style_is_grey (params)
         && (params->mode == INK_MODE_CONTOURS || params->scan.inks == 1);
}

static void
attend (gconstpointer data, InkAttention *attention)
{
  if (((const InkLineArtParams *)data)->mode == INK_MODE_CENTERLINE)
    *attention = INK_NO_ATTENTION;
}

const InkFilter ink_line_art = {
  .params_size = sizeof (InkLineArtParams),
  .attend = attend,
  .list_analyses = list_analyses,
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = is_grey,
  .draw = draw,
  .list_plates = list_plates,
  .trace = trace,
};
