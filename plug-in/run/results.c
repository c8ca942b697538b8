#include "results.h"

#include "growth.h"
#include "live-layers.h"
#include "masks.h"
#include "merge.h"
#include "settings/arguments.h"
#include "vectors.h"

#include <glib/gi18n-lib.h>

#define RESULT_MARK "inkfacet-result"

void
ink_outcome_clear (gpointer data)
{
  InkOutcome *outcome = data;

  g_clear_object (&outcome->pixels);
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

/* The Channels dialog's toggles protect what is there, and a new layer has nothing yet. */
static gboolean
fill_new_layer (GimpImage *image, GimpLayer *layer, GeglBuffer *pixels)
{
  static const int channels[][5] = {
    [GIMP_RGB] = { GIMP_CHANNEL_RED, GIMP_CHANNEL_GREEN, GIMP_CHANNEL_BLUE, GIMP_CHANNEL_ALPHA,
                   -1 },
    [GIMP_GRAY] = { GIMP_CHANNEL_GRAY, GIMP_CHANNEL_ALPHA, -1 },
    [GIMP_INDEXED] = { GIMP_CHANNEL_INDEXED, GIMP_CHANNEL_ALPHA, -1 },
  };
  const int *channel = channels[gimp_image_get_base_type (image)];
  gboolean was_off[4] = { 0 };

  for (int i = 0; i < 4 && channel[i] >= 0; i++)
    was_off[i] = !gimp_image_get_component_active (image, channel[i])
                 && gimp_image_set_component_active (image, channel[i], TRUE);

  gboolean done = ink_merge_pixels (layer, pixels);
  for (int i = 0; i < 4; i++)
    if (was_off[i])
      gimp_image_set_component_active (image, channel[i], FALSE);
  return done;
}

static gboolean
is_result (GimpItem *layer)
{
  g_auto (GStrv) parasites = gimp_item_get_parasite_list (layer);

  return parasites && g_strv_contains ((const char *const *)parasites, RESULT_MARK);
}

/* Above a layer, and above the earlier results that lie on it. */
static int
position_above (GimpImage *image, GimpItem *below)
{
  GimpItem *parent = gimp_item_get_parent (below);
  g_autoptr (GList) siblings =
      parent ? gimp_item_list_children (parent) : gimp_image_list_layers (image);
  GList *top = g_list_find (siblings, below);

  while (top && top->prev && is_result (top->prev->data))
    top = top->prev;
  return top ? g_list_position (siblings, top) : 0;
}

static gboolean
mark_as_result (GimpLayer *layer)
{
  GimpParasite *mark = gimp_parasite_new (RESULT_MARK, GIMP_PARASITE_PERSISTENT, 1, "");
  gboolean done = gimp_item_attach_parasite (GIMP_ITEM (layer), mark);

  gimp_parasite_free (mark);
  return done;
}

static GimpItem *
add_layer (const InkRequest *request, InkOutcome *outcome)
{
  static const GimpImageType with_alpha[] = { [GIMP_RGB] = GIMP_RGBA_IMAGE,
                                              [GIMP_GRAY] = GIMP_GRAYA_IMAGE,
                                              [GIMP_INDEXED] = GIMP_INDEXEDA_IMAGE };
  GimpImage *image = request->image;
  GimpItem *source = GIMP_ITEM (outcome->drawable);
  GimpLayer *layer = gimp_layer_new (
      image, ink_entry_title (request->entry), gimp_drawable_get_width (outcome->drawable),
      gimp_drawable_get_height (outcome->drawable), with_alpha[gimp_image_get_base_type (image)],
      100, gimp_image_get_default_new_layer_mode (image));
  GimpItem *below = gimp_item_is_layer_mask (source)
                        ? GIMP_ITEM (gimp_layer_from_mask (GIMP_LAYER_MASK (source)))
                        : source;
  int x, y;

  /* Just above its source, but outside a locked group, where it could not be drawn on or grow. */
  for (GimpItem *group = below; (group = gimp_item_get_parent (group));)
    if (gimp_item_get_lock_content (group) || gimp_item_get_lock_position (group))
      below = group;
  gimp_drawable_get_offsets (outcome->drawable, &x, &y);
  if (!layer || !mark_as_result (layer) || !gimp_layer_set_offsets (layer, x, y)
      || !gimp_image_insert_layer (image, layer, GIMP_LAYER (gimp_item_get_parent (below)),
                                   position_above (image, below)))
    return NULL;
  return ink_grow_layer (GIMP_DRAWABLE (layer), outcome)
                 && fill_new_layer (image, layer, outcome->pixels)
             ? GIMP_ITEM (layer)
             : NULL;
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
      *made = add_layer (request, outcome);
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
