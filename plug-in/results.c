#include "results.h"

#include "arguments.h"
#include "growth.h"
#include "vectors.h"

#include <glib/gi18n-lib.h>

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

/* A mask's numbers are amounts, not light: this format reads and writes them as they are. */
static const Babl *
amount_format (GeglBuffer *buffer)
{
  const Babl *format = gegl_buffer_get_format (buffer);
  BablModelFlag model = babl_get_model_flags (format);

  return babl_format_with_space (model & BABL_MODEL_FLAG_LINEAR       ? "Y float"
                                 : model & BABL_MODEL_FLAG_PERCEPTUAL ? "Y~ float"
                                                                      : "Y' float",
                                 format);
}

/* Raises `mask` to `amounts` moved by (x, y), as far as `limit` allows, which may be NULL. */
static void
raise_mask (GeglBuffer *mask, GeglBuffer *amounts, int x, int y, GeglBuffer *limit)
{
  GeglRectangle area = *gegl_buffer_get_extent (amounts);

  area.x += x;
  area.y += y;
  gegl_rectangle_intersect (&area, &area, gegl_buffer_get_extent (mask));
  if (gegl_rectangle_is_empty (&area))
    return;

  GeglBufferIterator *tiles = gegl_buffer_iterator_new (mask, &area, 0, amount_format (mask),
                                                        GEGL_ACCESS_READWRITE, GEGL_ABYSS_NONE, 3);
  gegl_buffer_iterator_add (tiles, amounts,
                            GEGL_RECTANGLE (area.x - x, area.y - y, area.width, area.height), 0,
                            amount_format (amounts), GEGL_ACCESS_READ, GEGL_ABYSS_NONE);
  if (limit)
    gegl_buffer_iterator_add (tiles, limit, &area, 0, amount_format (limit), GEGL_ACCESS_READ,
                              GEGL_ABYSS_NONE);
  while (gegl_buffer_iterator_next (tiles))
    {
      float *out = tiles->items[0].data;
      const float *in = tiles->items[1].data, *allowed = limit ? tiles->items[2].data : NULL;

      for (int i = 0; i < tiles->length; i++)
        out[i] = MAX (out[i], MIN (in[i], allowed ? allowed[i] : 1.0f));
    }
}

static GeglBuffer *
new_mask_buffer (gpointer mask)
{
  return gegl_buffer_new (
      GEGL_RECTANGLE (0, 0, gimp_drawable_get_width (mask), gimp_drawable_get_height (mask)),
      gimp_drawable_get_format (mask));
}

/* Through the shadow buffer, so that GIMP applies the selection and keeps the old pixels. */
static gboolean
merge_pixels (gpointer drawable, GeglBuffer *pixels)
{
  const GeglRectangle *area = gegl_buffer_get_extent (pixels);
  GeglBuffer *shadow = gimp_drawable_get_shadow_buffer (drawable);

  if (!shadow)
    return FALSE;
  gegl_buffer_copy (pixels, area, GEGL_ABYSS_NONE, shadow, area);
  g_object_unref (shadow);
  return gimp_drawable_merge_shadow (drawable, TRUE) && gimp_drawable_free_shadow (drawable)
         && gimp_drawable_update (drawable, area->x, area->y, area->width, area->height);
}

static gboolean
give_alpha (const InkOutcome *outcome)
{
  return !outcome->needs_alpha || gimp_drawable_has_alpha (outcome->drawable)
         || gimp_layer_add_alpha (GIMP_LAYER (outcome->drawable));
}

static gboolean
hand_filter_over (const InkRequest *request, GimpDrawable *drawable,
                  void (*take) (GimpDrawable *, GimpDrawableFilter *))
{
  g_autoptr (GPtrArray) properties = ink_entry_properties (request->entry);
  GimpDrawableFilter *filter = gimp_drawable_filter_new (
      drawable, ink_entry_operation (request->entry), ink_entry_title (request->entry));

  if (!filter)
    return FALSE;
  for (guint i = 0; i < properties->len; i++)
    {
      const GParamSpec *spec = properties->pdata[i];
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (G_OBJECT (request->config), spec->name, &value);
      g_object_set_property (G_OBJECT (gimp_drawable_filter_get_config (filter)), spec->name,
                             &value);
    }
  take (drawable, filter);
  return TRUE;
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

  /* Just above its source, but outside a locked group, where nothing could be drawn on it. */
  for (GimpItem *group = below; (group = gimp_item_get_parent (group));)
    if (gimp_item_get_lock_content (group))
      below = group;
  gimp_drawable_get_offsets (outcome->drawable, &x, &y);
  if (!layer || !gimp_layer_set_offsets (layer, x, y)
      || !gimp_image_insert_layer (
          image, layer, GIMP_LAYER (gimp_item_get_parent (below)),
          gimp_item_is_layer (below) ? gimp_image_get_item_position (image, below) : 0))
    return NULL;
  return ink_grow_layer (GIMP_DRAWABLE (layer), outcome) && merge_pixels (layer, outcome->pixels)
             ? GIMP_ITEM (layer)
             : NULL;
}

static GimpItem *
add_mask (const InkOutcome *outcome)
{
  GimpLayer *layer = GIMP_LAYER (outcome->drawable);
  GimpLayerMask *mask = gimp_layer_create_mask (layer, GIMP_ADD_MASK_WHITE);

  if (!mask || !gimp_layer_add_mask (layer, mask))
    return NULL;

  g_autoptr (GeglBuffer) amounts = new_mask_buffer (mask);
  raise_mask (amounts, outcome->pixels, 0, 0, NULL);
  return merge_pixels (mask, amounts) ? GIMP_ITEM (mask) : NULL;
}

/* What is found in any of the drawables, within the selection that there was. */
static gboolean
select_all_found (GimpImage *image, GArray *outcomes)
{
  GimpDrawable *selection = GIMP_DRAWABLE (gimp_image_get_selection (image));
  g_autoptr (GeglBuffer) old =
      gimp_selection_is_empty (image) ? NULL : gimp_drawable_get_buffer (selection);
  g_autoptr (GeglBuffer) found = new_mask_buffer (selection);

  for (guint i = 0; i < outcomes->len; i++)
    {
      const InkOutcome *outcome = &g_array_index (outcomes, InkOutcome, i);
      int x, y;

      gimp_drawable_get_offsets (outcome->drawable, &x, &y);
      raise_mask (found, outcome->pixels, x, y, old);
    }
  return merge_pixels (selection, found);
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
      *made = add_mask (outcome);
      return *made != NULL;
    default:
      if (!outcome->pixels)
        return give_alpha (outcome)
               && hand_filter_over (request, outcome->drawable, gimp_drawable_merge_filter);
      return give_alpha (outcome) && ink_grow_layer (outcome->drawable, outcome)
             && merge_pixels (outcome->drawable, outcome->pixels);
    }
}

gboolean
ink_results_apply (const InkRequest *request, GArray *outcomes, GimpItem **made, GError **error)
{
  GimpDrawable *selection = GIMP_DRAWABLE (gimp_image_get_selection (request->image));
  g_autoptr (GeglBuffer) lifted = NULL;

  gimp_image_undo_group_start (request->image);

  gboolean done = ink_grow_canvas (request, outcomes);

  if (ink_request_reads_selection (request))
    {
      g_autoptr (GeglBuffer) remote = gimp_drawable_get_buffer (selection);

      lifted = new_mask_buffer (selection);
      gegl_buffer_copy (remote, NULL, GEGL_ABYSS_NONE, lifted, NULL);
      gimp_selection_none (request->image);
    }
  if (ink_arguments_result (request->config) == INK_RESULT_SELECTION)
    done = done && select_all_found (request->image, outcomes);
  else
    {
      for (guint i = outcomes->len; done && i-- > 0;)
        done = apply_one (request, &g_array_index (outcomes, InkOutcome, i), made);
      done = done && (!lifted || merge_pixels (selection, lifted));
    }
  if (!done)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("GIMP did not take the result: %s"),
                 gimp_pdb_get_last_error (gimp_get_pdb ()));
  gimp_image_undo_group_end (request->image);
  return done;
}
