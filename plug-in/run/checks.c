#include "checks.h"

#include "errors.h"
#include "graph.h"
#include "module-loader.h"
#include "palette.h"
#include "results.h"
#include "settings/arguments.h"
#include "settings/setting-text.h"

#include <glib/gi18n-lib.h>

#define MAX_MEGAPIXELS 4000

static gboolean
refuse_item (GError **error, gpointer item, const char *reason)
{
  g_autofree char *name = gimp_item_get_name (item);

  /* Translators: a layer's name, and why it cannot be used. */
  return ink_refuse (error, _ ("“%s”: %s"), name, reason);
}

gboolean
ink_check_size (int width, int height, gboolean is_analysed, GError **error)
{
  int max = is_analysed ? INK_MAX_ANALYSED_MEGAPIXELS : MAX_MEGAPIXELS;

  return (MAX (width, height) <= GIMP_MAX_IMAGE_SIZE
          && (gint64)width * height <= max * (gint64)1000000)
         || ink_refuse (error,
                        _ ("%d × %d pixels are too many: this filter takes at most %d megapixels, "
                           "and %d pixels a side."),
                        width, height, max, GIMP_MAX_IMAGE_SIZE);
}

gboolean
ink_check_picture_size (const InkRequest *request, int width, int height, GError **error)
{
  g_autoptr (InkGraph) graph = ink_graph_new (request->entry);
  g_autoptr (GHashTable) settings = ink_arguments_settings (request->entry, request->config);

  if (graph)
    ink_graph_set (graph, settings);
  return ink_check_size (width, height, graph && ink_graph_reach (graph) < 0, error);
}

static gboolean
check_item_size (const InkRequest *request, GimpItem *item, GError **error)
{
  return !GIMP_IS_DRAWABLE (item)
         || ink_check_picture_size (request, gimp_drawable_get_width (GIMP_DRAWABLE (item)),
                                    gimp_drawable_get_height (GIMP_DRAWABLE (item)), error);
}

gboolean
ink_check_targets (const InkRequest *request, GError **error)
{
  if (!gimp_image_is_valid (request->image))
    return ink_refuse (error, _ ("The image has been closed."));
  if (!request->drawables || !request->drawables[0])
    return ink_refuse (error, _ ("No layer is selected."));
  for (GimpDrawable **drawable = request->drawables; *drawable; drawable++)
    if (!gimp_item_is_valid (GIMP_ITEM (*drawable)))
      return ink_refuse (error, _ ("The layer has been deleted."));
  return TRUE;
}

gboolean
ink_check_drawables (const InkRequest *request, GError **error)
{
  g_autoptr (InkGraph) graph = ink_graph_new (request->entry);

  if (!graph)
    return ink_refuse (error,
                       _ ("Inkfacet's plug-in and its GEGL module are of different versions. "
                          "Install both again."));
  if (!ink_check_targets (request, error))
    return FALSE;
  for (GimpDrawable **drawable = request->drawables; *drawable; drawable++)
    {
      GimpItem *item = GIMP_ITEM (*drawable);
      int x, y, width, height;

      if (gimp_item_get_image (item) != request->image)
        return refuse_item (error, item, _ ("This layer belongs to another image."));
      if (gimp_item_is_group (item)
          && gimp_layer_get_mode (GIMP_LAYER (item)) == GIMP_LAYER_MODE_PASS_THROUGH)
        return refuse_item (error, item,
                            _ ("A layer group in the mode “Pass through” has no picture of its "
                               "own. Choose a layer inside it, or another mode."));
      if (!check_item_size (request, item, error))
        return FALSE;
      if (!gimp_drawable_mask_intersect (*drawable, &x, &y, &width, &height))
        return refuse_item (
            error, item,
            _ ("The selection is empty on this layer, or the layer is not in the image."));
    }
  return TRUE;
}

/* A lock on a layer holds for its mask, and one on a group for all that is in it. */
static gboolean
is_locked (GimpItem *item, gboolean (*has_lock) (GimpItem *item))
{
  if (gimp_item_is_layer_mask (item))
    item = GIMP_ITEM (gimp_layer_from_mask (GIMP_LAYER_MASK (item)));
  for (; item; item = gimp_item_get_parent (item))
    if (has_lock (item))
      return TRUE;
  return FALSE;
}

static gboolean
check_target (GimpDrawable *drawable, InkResult result, gboolean makes_alpha, GError **error)
{
  gboolean is_layer = gimp_item_is_layer (GIMP_ITEM (drawable));
  gboolean changes_pixels = result == INK_RESULT_REPLACE || result == INK_RESULT_FILTER;

  if (result == INK_RESULT_REPLACE && gimp_item_is_group (GIMP_ITEM (drawable)))
    return refuse_item (error, drawable,
                        _ ("A layer group's pixels cannot be replaced. Choose another result, or a "
                           "layer inside it."));
  if ((changes_pixels || result == INK_RESULT_MASK)
      && is_locked (GIMP_ITEM (drawable), gimp_item_get_lock_content))
    return refuse_item (
        error, drawable,
        _ ("Its pixels are locked. Unlock them, or put the result on a new layer."));
  if (!is_layer && (result == INK_RESULT_FILTER || result == INK_RESULT_MASK))
    return refuse_item (
        error, drawable,
        _ ("Only a layer can have an editable filter or a mask, and this is a channel or a mask."));
  if (result == INK_RESULT_MASK && gimp_layer_get_mask (GIMP_LAYER (drawable)))
    return refuse_item (error, drawable,
                        _ ("It has a mask already. Apply or delete that one first."));
  if (changes_pixels && makes_alpha && !is_layer)
    return refuse_item (
        error, drawable,
        _ ("The result is partly transparent, which a channel or a mask cannot be."));
  if (changes_pixels && makes_alpha && gimp_layer_get_lock_alpha (GIMP_LAYER (drawable)))
    return refuse_item (error, drawable,
                        _ ("The result is partly transparent, but its alpha channel is locked."));
  return TRUE;
}

static gboolean
can_hold (GimpImage *image, GimpImageBaseType type, const guint8 rgb[3])
{
  if (type != GIMP_INDEXED)
    return type == GIMP_RGB || (rgb[0] == rgb[1] && rgb[1] == rgb[2]);

  gsize size = 0;
  g_autofree guint8 *colors = gimp_palette_get_colormap (gimp_image_get_palette (image),
                                                         babl_format ("R'G'B' u8"), NULL, &size);
  for (gsize i = 0; i + 2 < size; i += 3)
    if (memcmp (colors + i, rgb, 3) == 0)
      return TRUE;
  return FALSE;
}

/* GIMP would silently put other colours in the palette's place. */
static gboolean
check_palette (const InkRequest *request, const char *name, GimpDrawable *drawable, GError **error)
{
  const InkProperty *row = ink_entry_row (request->entry, name);
  InkResult result = ink_arguments_result (request->config);

  if (!row || !ink_row_has_effect (row, G_OBJECT (request->config))
      || !((INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_LAYERS) >> result & 1))
    return TRUE;

  g_autofree char *text = ink_setting_text (G_OBJECT (request->config), row->name);
  InkGivenColors given = ink_given_colors_parse (text);
  GimpImageBaseType type =
      GIMP_IS_LAYER (drawable) ? gimp_image_get_base_type (request->image) : GIMP_GRAY;
  for (int k = 0; k < given.count; k++)
    if (!can_hold (request->image, type, given.rgb[k]))
      return refuse_item (error, drawable,
                          _ ("It cannot hold the palette's colors. Convert the image with Image > "
                             "Mode > RGB, and filter a layer."));
  return TRUE;
}

gboolean
ink_check_request (const InkRequest *request, GError **error)
{
  InkResult result = ink_arguments_result (request->config);
  g_autoptr (GHashTable) settings = ink_arguments_settings (request->entry, request->config);
  g_autoptr (InkGraph) graph = ink_graph_new (request->entry);
  g_autoptr (GFile) svg_file = NULL;
  g_autofree char *result_name = NULL;

  g_object_get (request->config, "svg-file", &svg_file, "result", &result_name, NULL);
  if (!ink_check_drawables (request, error))
    return FALSE;
  ink_graph_set (graph, settings);
  if (!ink_entry_gives (request->entry, result))
    return ink_refuse (error, _ ("%s cannot give the result “%s”."),
                       ink_entry_title (request->entry), result_name);
  if (result == INK_RESULT_LAYERS && gimp_image_get_base_type (request->image) == GIMP_INDEXED)
    return ink_refuse (
        error,
        _ ("An indexed image cannot blend a group of layers. Convert it with Image > Mode > RGB."));
  if (svg_file && !ink_entry_gives (request->entry, INK_RESULT_PATHS))
    return ink_refuse (error, _ ("This filter draws no paths, so it cannot write an SVG file."));
  if (result == INK_RESULT_FILTER && !ink_gimp_has_module (request->drawables[0]))
    return ink_refuse (error,
                       _ ("Editable filters need Inkfacet's GEGL module to be installed where "
                          "GIMP itself finds it."));

  for (const InkProperty *input = request->entry->inputs; input->name; input++)
    {
      GimpItem *item = ink_arguments_input (request->config, input);

      if (item && !gimp_item_is_valid (item))
        return ink_refuse (error, _ ("The layer has been deleted."));
      if (!check_item_size (request, item, error))
        return FALSE;
      if (item && result == INK_RESULT_FILTER)
        return refuse_item (error, item,
                            _ ("GIMP cannot keep a filter editable that reads another layer, "
                               "channel or path. Choose another result."));
    }

  if (result == INK_RESULT_FILTER && ink_request_reads_selection (request))
    return ink_refuse (
        error,
        _ ("GIMP cannot keep a filter editable that reads the selection. Choose another result."));

  for (GimpDrawable **drawable = request->drawables; *drawable; drawable++)
    {
      gboolean is_masked = ink_takes_mask_in (request, *drawable);

      if (is_masked && result == INK_RESULT_FILTER)
        return refuse_item (error, *drawable,
                            _ ("An editable filter cannot see the layer's mask, and would be "
                               "hidden by it. Choose another result."));
      if (!check_target (*drawable, result, is_masked || ink_graph_makes_alpha (graph), error)
          || !check_palette (request, "palette", *drawable, error)
          || !check_palette (request, "pinned", *drawable, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
ink_check_growth (const InkRequest *request, GArray *outcomes, GError **error)
{
  for (guint i = 0;
       i < outcomes->len && ink_arguments_result (request->config) == INK_RESULT_REPLACE; i++)
    {
      const InkOutcome *outcome = &g_array_index (outcomes, InkOutcome, i);
      GimpDrawable *layer = outcome->drawable;
      GeglRectangle own = { 0, 0, gimp_drawable_get_width (layer),
                            gimp_drawable_get_height (layer) };

      if (outcome->pixels
          && !gegl_rectangle_contains (&own, gegl_buffer_get_extent (outcome->pixels))
          && is_locked (GIMP_ITEM (layer), gimp_item_get_lock_position))
        return refuse_item (error, layer,
                            _ ("The result is larger than the layer, whose position and size are "
                               "locked. Unlock them, or put the result on a new layer."));
    }
  return TRUE;
}
