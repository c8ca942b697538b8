/* Ink lines from render passes. */
#include "outline.h"

#include "fit.h"

#include <glib/gi18n-lib.h>

static InkPassStrokeSettings
stroke_settings (const InkOutlineParams *params)
{
  return (InkPassStrokeSettings){ params->lines, params->style.nib, params->distance_fade };
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  const InkOutlineParams *params = run->params;

  ink_need_pass_strokes (needs, stroke_settings (params));
  ink_need_found_lines (needs, params->lines.found);
}

static gboolean
analyses_only_aux (gconstpointer params)
{
  return !ink_joining_reads_input (&((const InkOutlineParams *)params)->lines);
}

static const InkPassStrokes *
strokes_of (const InkRun *run)
{
  return ink_get_pass_strokes (run, stroke_settings (run->params));
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkOutlineParams *params = run->params;
  InkPassStrokeSettings strokes = stroke_settings (params);
  InkNib widest = { ink_widest_pass_line (&strokes), strokes.nib.antialias };
  InkPlane coverage =
      ink_draws_bare_pixels (&widest)
          ? ink_pen_draw_map (ink_get_joined_lines (run, strokes.joined), &widest, tile, scratch)
          : ink_stroke_pen_draw (strokes_of (run)->pen, tile, scratch);

  ink_style_paint (&params->style, run, &coverage, NULL, scratch, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  static const char *const names[] = { [INK_LINE_CREASE] = "creases",
                                       [INK_LINE_OF_COLOR] = "color edges",
                                       [INK_LINE_OF_MATERIAL] = "materials",
                                       [INK_LINE_SILHOUETTE] = "silhouettes" };
  const InkOutlineParams *params = run->params;
  const InkPassStrokes *all = strokes_of (run);
  gboolean is_alone = !drawing->count;

  for (InkLineKind kind = 0; kind < INK_LINE_KINDS; kind++)
    {
      g_autoptr (InkStrokes) own =
          ink_line_kinds_pick (run->job, all->pen->strokes, all->kinds, kind);
      InkPen pen = { params->style.ink,
                     params->style.nib.width * ink_weight_of_kind (&params->lines, kind) };
      InkLayer *layer =
          own->set.lines.count ? ink_drawing_add_layer (run->job, drawing, names[kind], pen) : NULL;

      if (layer)
        ink_fit_curves (run->job, &own->set, own->is_corner, params->tolerance, &layer->strokes);
    }
  /* Over a comic's colours, all are one ink. */
  if (is_alone)
    ink_drawing_tell_jobs_apart (drawing);
}

static char *
describe (const InkRun *run)
{
  static const char *const depths[] = { NULL,
                                        N_ ("depth: distance"),
                                        N_ ("depth: near is black"),
                                        N_ ("depth: near is white"),
                                        N_ ("depth: inverse"),
                                        N_ ("depth: logarithmic") };
  static const char *const normals[] = { NULL, N_ ("normals: −1 to 1"), N_ ("normals: 0 to 1") };
  const InkFoundLines *found =
      ink_get_found_lines (run, ((const InkOutlineParams *)run->params)->lines.found);
  const char *depth = depths[found->depth_encoding], *normal = normals[found->normal_encoding];

  if (depth && normal)
    return g_strconcat (_ (depth), " · ", _ (normal), NULL);
  return depth || normal ? g_strdup (_ (depth ? depth : normal)) : NULL;
}

const InkFilter ink_outline = {
  .params_size = sizeof (InkOutlineParams),
  .list_analyses = list_analyses,
  .analyses_only_aux = analyses_only_aux,
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = ink_style_is_grey,
  .draw = draw,
  .list_plates = ink_style_list_plates,
  .trace = trace,
  .describe = describe,
};
