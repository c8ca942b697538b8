#include "results.h"

#include "growth.h"
#include "live-layers.h"
#include "masks.h"
#include "merge.h"
#include "new-layers.h"
#include "settings/arguments.h"
#include "vectors.h"

#include <glib/gi18n-lib.h>

void
ink_outcome_clear (gpointer data)
{
  InkOutcome *outcome = data;

  g_clear_object (&outcome->pixels);
  g_clear_pointer (&outcome->plate_pixels, g_ptr_array_unref);
  ink_drawing_clear (&outcome->drawing);
}

const Babl *
ink_result_format (InkResult result, InkGraph *graph)
{
  const Babl *format = ink_graph_layer_format (graph);

  if (result == INK_RESULT_MASK || result == INK_RESULT_SELECTION)
    return babl_format_with_space ("Y~ float", format);
  return format;
}

static gboolean
give_alpha (const InkOutcome *outcome)
{
  return !outcome->needs_alpha || gimp_drawable_has_alpha (outcome->drawable)
         || gimp_layer_add_alpha (GIMP_LAYER (outcome->drawable));
}

/* GIMP's exporters cut any other image to its canvas. This one they take to fit, and only then
 * merge its filters, so the file gets all the room that those take. */
static gboolean
is_whole_image (GimpImage *image, GimpDrawable *drawable)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  int x, y;

  gimp_drawable_get_offsets (drawable, &x, &y);
  return GIMP_DRAWABLE (layers[0]) == drawable && !layers[1] && !x && !y
         && gimp_drawable_get_width (drawable) == gimp_image_get_width (image)
         && gimp_drawable_get_height (drawable) == gimp_image_get_height (image);
}

static gboolean
hand_filter_over (const InkRequest *request, GimpDrawable *drawable,
                  void (*take) (GimpDrawable *, GimpDrawableFilter *))
{
  GimpDrawableFilter *filter = gimp_drawable_filter_new (
      drawable, ink_entry_operation (request->entry), ink_entry_title (request->entry));

  if (!filter)
    return FALSE;
  for (const InkProperty *row = request->entry->properties; row->name; row++)
    if (ink_property_is_in_operation (row))
      {
        g_auto (GValue) value = G_VALUE_INIT;

        g_object_get_property (G_OBJECT (request->config), row->name, &value);
        g_object_set_property (G_OBJECT (gimp_drawable_filter_get_config (filter)), row->name,
                               &value);
      }
  if (request->entry->filter->margin && is_whole_image (request->image, drawable))
    g_object_set (gimp_drawable_filter_get_config (filter), "clip", TRUE, NULL);
  take (drawable, filter);
  return TRUE;
}

static gboolean
apply_one (const InkRequest *request, InkOutcome *outcome, GimpItem **made)
{
  switch (ink_arguments_result (request->config))
    {
    case INK_RESULT_FILTER:
      return give_alpha (outcome)
             && hand_filter_over (request, outcome->drawable, gimp_drawable_append_filter);
    case INK_RESULT_NEW_LAYER:
      *made = ink_add_layer (request, outcome);
      return *made != NULL;
    case INK_RESULT_LAYERS:
      *made = ink_add_plates (request, outcome);
      return *made != NULL;
    case INK_RESULT_PATHS:
      *made = ink_vectors_add_path (request, &outcome->drawing);
      return *made != NULL;
    case INK_RESULT_MASK:
      *made = ink_add_mask (outcome);
      return *made != NULL;
    default:
      if (!outcome->pixels)
        return give_alpha (outcome)
               && hand_filter_over (request, outcome->drawable, gimp_drawable_merge_filter);
      return (!outcome->is_masked
              || gimp_layer_remove_mask (GIMP_LAYER (outcome->drawable), GIMP_MASK_APPLY))
             && give_alpha (outcome) && ink_grow_layer (outcome->drawable, outcome)
             && ink_merge_pixels (outcome->drawable, outcome->pixels);
    }
}

gboolean
ink_results_apply (const InkRequest *request, GArray *outcomes, GimpItem **made, GError **error)
{
  InkResult result = ink_arguments_result (request->config);
  gboolean lifts = ink_request_reads_selection (request),
           stretches = result == INK_RESULT_FILTER && !gimp_selection_is_empty (request->image);

  /* The image may be closed at any moment. That is one failure, and no window for each call. */
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), GIMP_PDB_ERROR_HANDLER_PLUGIN);

  gboolean done =
      gimp_image_undo_group_start (request->image) && gimp_image_is_valid (request->image);

  /* First, as a vector layer that is resized moves its path. */
  for (guint i = 0; done && result == INK_RESULT_REPLACE && i < outcomes->len; i++)
    done = ink_rasterize (g_array_index (outcomes, InkOutcome, i).drawable);
  done = done && ink_grow_canvas (request, outcomes);

  g_autoptr (GeglBuffer) selection =
      done && (lifts || stretches) ? ink_copy_selection (request->image) : NULL;

  if (done && lifts)
    gimp_selection_none (request->image);
  if (result == INK_RESULT_SELECTION)
    done = done && ink_select_all_found (request->image, outcomes);
  else
    {
      for (guint i = outcomes->len; done && i-- > 0;)
        {
          InkOutcome *outcome = &g_array_index (outcomes, InkOutcome, i);

          done = gimp_item_is_valid (GIMP_ITEM (outcome->drawable))
                 && (!stretches || ink_stretch_selection (selection, outcome->drawable))
                 && apply_one (request, outcome, made);
        }
      done = (!selection || ink_merge_pixels (gimp_image_get_selection (request->image), selection))
             && done;
    }
  if (!done && !gimp_image_is_valid (request->image))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The image has been closed."));
  else if (!done)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("GIMP did not take the result: %s"),
                 gimp_pdb_get_last_error (gimp_get_pdb ()));
  gimp_image_undo_group_end (request->image);
  return done;
}
