#include "run.h"

#include "checks.h"
#include "effort.h"
#include "errors.h"
#include "graph.h"
#include "module-loader.h"
#include "pieces.h"
#include "settings/arguments.h"
#include "settings/paper.h"
#include "vectors.h"

#include <glib/gi18n-lib.h>

/* A filter that looks no farther is quicker than moving its pixels to this process and back. */
#define QUICK_REACH 2

/* The drawable and what leaves it, as far as the selection lets the result through. */
static GeglRectangle
wanted_area (const InkScene *scene, const InkOutcome *outcome)
{
  GeglRectangle area = *gegl_buffer_get_extent (scene->pixels);

  if (ink_scene_limit (scene))
    gimp_drawable_mask_intersect (outcome->drawable, &area.x, &area.y, &area.width, &area.height);
  else if (gimp_item_is_layer (GIMP_ITEM (outcome->drawable)))
    gegl_rectangle_bounding_box (&area, &area, &outcome->inked);
  return area;
}

/* GIMP can neither cancel an operation nor learn that it failed, and under a selection shows it
 * only a part. So it gets only those that cannot fail, and merges only the quick ones. */
static gboolean
is_left_to_gimp (const InkRequest *request, GimpDrawable *drawable, int reach)
{
  InkResult result = ink_arguments_result (request->config);

  if (reach < 0 || request->entry->inputs[0].is_pad)
    return FALSE;
  if (result != INK_RESULT_REPLACE)
    return result == INK_RESULT_FILTER;

  return reach <= QUICK_REACH && ink_gimp_has_module (drawable)
         && gimp_item_is_layer (GIMP_ITEM (drawable)) && !gimp_drawable_is_indexed (drawable)
         && !ink_has_filters (drawable) && gimp_selection_is_empty (request->image)
         && !gimp_image_get_floating_sel (request->image);
}

static gboolean
render_plates (const InkRequest *request, const InkScene *scene, InkGraph *graph,
               InkOutcome *outcome, InkProgress progress, GError **error)
{
  GeglRectangle area = wanted_area (scene, outcome);
  const Babl *format = ink_format_with_alpha (ink_graph_layer_format (graph));
  gboolean done = TRUE;

  outcome->plates = ink_graph_plates (graph);
  outcome->plate_pixels = g_ptr_array_new_with_free_func (g_object_unref);
  if (!outcome->plates.count)
    return ink_refuse (error, _ ("While the subject is shown, there are no layers."));
  progress.share /= outcome->plates.count;
  for (int i = 0; done && i < outcome->plates.count; i++, progress.start += progress.share)
    {
      g_ptr_array_add (outcome->plate_pixels, gegl_buffer_new (&area, format));
      ink_graph_control (graph)->plate = outcome->plates.at[i];
      done = ink_render_pieces (request->entry, graph, NULL, outcome->plate_pixels->pdata[i],
                                progress, error);
    }
  ink_graph_control (graph)->plate = (InkPlate){ 0 };
  return done;
}

static gboolean
compute (const InkRequest *request, gboolean has_svg, InkOutcome *outcome, InkProgress progress,
         const char **remark, GError **error)
{
  InkResult result = ink_arguments_result (request->config);
  g_autoptr (GHashTable) settings = ink_arguments_settings (request->entry, request->config);
  g_autoptr (InkGraph) graph = ink_graph_new (request->entry);

  ink_graph_set (graph, settings);
  outcome->needs_alpha = ink_graph_makes_alpha (graph);
  if (!has_svg && is_left_to_gimp (request, outcome->drawable, ink_graph_reach (graph)))
    return TRUE;

  g_autoptr (InkScene) scene =
      ink_scene_new (request, outcome->drawable, ink_graph_analyses_only_aux (graph));
  gboolean has_vectors = has_svg || result == INK_RESULT_PATHS;

  if (!ink_run_analyses (request, outcome->drawable, scene, graph, error))
    return FALSE;
  outcome->inked = ink_graph_inked (graph);
  *remark = *remark ? *remark : ink_graph_remark (graph);

  outcome->is_masked = scene->is_masked;
  if (result == INK_RESULT_LAYERS)
    {
      if (!render_plates (request, scene, graph, outcome, progress, error))
        return FALSE;
    }
  else if (result != INK_RESULT_FILTER && result != INK_RESULT_PATHS)
    {
      GeglRectangle area = wanted_area (scene, outcome);

      if (!ink_check_size (area.width, area.height, FALSE, error))
        return FALSE;
      outcome->pixels = gegl_buffer_new (&area, ink_result_format (result, graph));
      if (!ink_render_pieces (request->entry, graph, has_vectors ? NULL : scene, outcome->pixels,
                              progress, error))
        return FALSE;
    }
  if (!has_vectors)
    return TRUE;

  /* No mask will lie over the vectors. */
  if (!scene->is_masked && ink_active_mask (outcome->drawable))
    {
      g_autoptr (InkScene) shown = ink_scene_new_masked (request, outcome->drawable);

      if (!ink_run_analyses (request, outcome->drawable, shown, graph, error))
        return FALSE;
    }
  return ink_graph_trace (graph, &outcome->drawing, error)
         && ink_vectors_place (scene, outcome, error);
}

gboolean
ink_run (const InkRequest *request, GimpItem **made, const char **remark, char **effort,
         GError **error)
{
  *made = NULL;
  *remark = NULL;
  if (!ink_check_request (request, error))
    return FALSE;

  guint count = gimp_core_object_array_get_length ((GObject **)request->drawables);
  g_autoptr (GArray) outcomes = g_array_new (FALSE, TRUE, sizeof (InkOutcome));

  g_autoptr (GFile) svg_file = NULL;
  InkJob job = { 0 };

  g_object_get (request->config, "svg-file", &svg_file, NULL);
  g_array_set_clear_func (outcomes, ink_outcome_clear);
  g_array_set_size (outcomes, count);
  gimp_progress_init (ink_entry_title (request->entry));
  for (guint i = 0; i < count; i++)
    {
      InkOutcome *outcome = &g_array_index (outcomes, InkOutcome, i);

      outcome->drawable = request->drawables[i];
      if (!compute (request, svg_file != NULL, outcome,
                    (InkProgress){ (double)i / count, 1.0 / count }, remark, error))
        return FALSE;
    }
  if (effort && count)
    *effort = ink_effort_text (
        ink_drawing_effort (&job, &g_array_index (outcomes, InkOutcome, 0).drawing),
        1000 * ink_page_pixels_per_millimetre (ink_request_page (request)));
  g_clear_error (&job.error);
  /* GIMP stays usable meanwhile, so a layer may be gone or locked by now. */
  return ink_check_request (request, error) && ink_check_growth (request, outcomes, error)
         && (!svg_file || ink_vectors_write_svg (request, outcomes, svg_file, error))
         && ink_results_apply (request, outcomes, made, error);
}
