#include "scene.h"

#include "copies.h"
#include "live-layers.h"
#include "masks.h"
#include "settings/arguments.h"

/* In floats, as one filter hands its pixels to the next; but a palette has none. */
static GimpImage *
new_spare_image (GimpImage *image, const Babl *format)
{
  BablModelFlag model = babl_get_model_flags (format);

  if (gimp_image_get_base_type (image) == GIMP_INDEXED)
    return gimp_image_duplicate (image);

  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);
  GimpImage *spare = gimp_image_new_with_precision (
      gimp_image_get_width (image), gimp_image_get_height (image), gimp_image_get_base_type (image),
      model & BABL_MODEL_FLAG_LINEAR ? GIMP_PRECISION_FLOAT_LINEAR
                                     : GIMP_PRECISION_FLOAT_NON_LINEAR);

  gimp_image_set_color_profile (spare, profile);
  return spare;
}

/* GIMP hands out a layer's pixels only without its filters, so they are merged in a copy. */
static GeglBuffer *
copy_with_filters (GimpDrawable *layer)
{
  GimpImage *spare =
      new_spare_image (gimp_item_get_image (GIMP_ITEM (layer)), gimp_drawable_get_format (layer));

  gimp_image_undo_disable (spare);
  GimpLayer *copy = gimp_layer_new_from_drawable (layer, spare);
  /* Or it would be drawn anew, in the spare image's precision. */
  ink_rasterize (GIMP_DRAWABLE (copy));
  gimp_image_insert_layer (spare, copy, NULL, 0);
  gimp_item_set_lock_content (GIMP_ITEM (copy), FALSE);
  if (GIMP_IS_GROUP_LAYER (copy))
    copy = gimp_group_layer_merge (GIMP_GROUP_LAYER (copy));
  else
    gimp_drawable_merge_filters (GIMP_DRAWABLE (copy));

  GeglBuffer *pixels = ink_copy_as_seen_from (GIMP_DRAWABLE (copy), layer);
  gimp_image_delete (spare);
  /* A filter may have made the copy larger. */
  gegl_buffer_set_extent (pixels, GEGL_RECTANGLE (0, 0, gimp_drawable_get_width (layer),
                                                  gimp_drawable_get_height (layer)));
  return pixels;
}

gboolean
ink_has_filters (GimpDrawable *drawable)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (drawable);

  return gimp_item_is_layer (GIMP_ITEM (drawable)) && filters && filters[0];
}

static GArray *
copy_anchors (GimpPath *path, GimpDrawable *viewpoint)
{
  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (InkVec));
  gsize strokes;
  g_autofree int *stroke = gimp_path_get_strokes (path, &strokes);
  int x, y;

  gimp_drawable_get_offsets (viewpoint, &x, &y);
  for (gsize i = 0; i < strokes; i++)
    {
      g_autofree double *numbers = NULL;
      gsize count = 0;
      gboolean closed;

      gimp_path_stroke_get_points (path, stroke[i], &count, &numbers, &closed);
      /* A handle, the anchor, a handle. Nothing lies farther out than an image can be large. */
      for (gsize k = 2; k + 1 < count; k += 6)
        if (fabs (numbers[k]) <= GIMP_MAX_IMAGE_SIZE
            && fabs (numbers[k + 1]) <= GIMP_MAX_IMAGE_SIZE)
          g_array_append_vals (
              anchors, &(InkVec){ (float)(numbers[k] - x), (float)(numbers[k + 1] - y) }, 1);
    }
  return anchors;
}

static GeglBuffer *
copy_selection (GimpImage *image, GimpDrawable *drawable)
{
  if (gimp_selection_is_empty (image) || gimp_item_is_selection (GIMP_ITEM (drawable)))
    return NULL;
  return ink_copy_as_seen_from (GIMP_DRAWABLE (gimp_image_get_selection (image)), drawable);
}

GimpLayerMask *
ink_active_mask (GimpDrawable *drawable)
{
  GimpLayerMask *mask =
      GIMP_IS_LAYER (drawable) ? gimp_layer_get_mask (GIMP_LAYER (drawable)) : NULL;

  return mask && gimp_layer_get_apply_mask (GIMP_LAYER (drawable)) ? mask : NULL;
}

gboolean
ink_takes_mask_in (const InkRequest *request, GimpDrawable *drawable)
{
  InkResult result = ink_arguments_result (request->config);

  return ink_active_mask (drawable)
         && (request->entry->filter->margin
             || (result != INK_RESULT_REPLACE && result != INK_RESULT_FILTER));
}

const Babl *
ink_format_with_alpha (const Babl *format)
{
  if (babl_format_is_palette (format))
    return babl_format_with_space ("R'G'B'A u8", format);
  if (babl_format_has_alpha (format))
    return format;

  /* "R'G'B' u8" becomes "R'G'B'A u8". */
  g_auto (GStrv) words = g_strsplit (babl_format_get_encoding (format), " ", 2);
  g_autofree char *encoding = g_strjoinv ("A ", words);
  return babl_format_with_space (encoding, format);
}

/* Takes `pixels` over. What is hidden is made black, so that no exporter can keep it. */
static GeglBuffer *
masked (GeglBuffer *pixels, GimpLayerMask *mask)
{
  const Babl *stored = gegl_buffer_get_format (pixels);
  const Babl *floats = babl_format_with_space (
      babl_get_model_flags (stored) & BABL_MODEL_FLAG_LINEAR ? "RGBA float" : "R'G'B'A float",
      stored);
  g_autoptr (GeglBuffer) amounts = gimp_drawable_get_buffer (GIMP_DRAWABLE (mask));
  GeglBuffer *shown =
      gegl_buffer_new (gegl_buffer_get_extent (pixels), ink_format_with_alpha (stored));
  GeglBufferIterator *tiles =
      gegl_buffer_iterator_new (shown, NULL, 0, floats, GEGL_ACCESS_WRITE, GEGL_ABYSS_NONE, 3);

  gegl_buffer_iterator_add (tiles, pixels, NULL, 0, floats, GEGL_ACCESS_READ, GEGL_ABYSS_NONE);
  gegl_buffer_iterator_add (tiles, amounts, NULL, 0, ink_amount_format (amounts), GEGL_ACCESS_READ,
                            GEGL_ABYSS_NONE);
  while (gegl_buffer_iterator_next (tiles))
    {
      float *out = tiles->items[0].data;
      const float *in = tiles->items[1].data, *amount = tiles->items[2].data;

      for (int i = 0; i < 4 * tiles->length; i++)
        out[i] = amount[i / 4] <= 0 ? 0 : i % 4 == 3 ? in[i] * amount[i / 4] : in[i];
    }
  g_object_unref (pixels);
  return shown;
}

static InkScene *
update (InkScene *old, const InkRequest *request, GimpDrawable *drawable, gboolean is_masked,
        gboolean may_stay_blank)
{
  g_autoptr (InkScene) scene = g_atomic_rc_box_new0 (InkScene);
  scene->reads_selection = ink_request_reads_selection (request);
  scene->selection_is_subject = ink_request_selects_subject (request);
  scene->is_filtered =
      ink_arguments_result (request->config) != INK_RESULT_REPLACE && ink_has_filters (drawable);
  scene->is_masked = is_masked;
  scene->is_blank = may_stay_blank && !scene->is_filtered && !is_masked;
  gboolean has_changed =
      !old || old->is_filtered != scene->is_filtered || old->is_masked != is_masked;

  scene->pixels = !has_changed         ? g_object_ref (old->pixels)
                  : scene->is_filtered ? copy_with_filters (drawable)
                  : scene->is_blank    ? ink_blank_as_seen_from (drawable, drawable)
                                       : ink_copy_as_seen_from (drawable, drawable);
  if (has_changed && is_masked)
    scene->pixels = masked (scene->pixels, ink_active_mask (drawable));
  has_changed = has_changed || old->reads_selection != scene->reads_selection
                || old->selection_is_subject != scene->selection_is_subject;
  if (old)
    g_set_object (&scene->selection, old->selection);
  else
    scene->selection = copy_selection (request->image, drawable);
  for (int i = 0; request->entry->inputs[i].name; i++)
    {
      GimpItem *item = scene->items[i] =
          ink_arguments_input (request->config, &request->entry->inputs[i]);
      gboolean is_same = old && item == old->items[i];

      has_changed |= !is_same;
      if (!item || !gimp_item_is_valid (item))
        continue;
      if (GIMP_IS_PATH (item))
        scene->anchors = copy_anchors (GIMP_PATH (item), drawable);
      else
        scene->inputs[i] = is_same ? g_object_ref (old->inputs[i])
                           : request->entry->inputs[i].is_pad
                               ? ink_copy_pass_as_seen_from (GIMP_DRAWABLE (item), drawable)
                               : ink_copy_as_seen_from (GIMP_DRAWABLE (item), drawable);
    }
  return ink_scene_ref (has_changed ? scene : old);
}

InkScene *
ink_scene_update (InkScene *old, const InkRequest *request, GimpDrawable *drawable)
{
  return update (old, request, drawable, ink_takes_mask_in (request, drawable), FALSE);
}

InkScene *
ink_scene_new_masked (const InkRequest *request, GimpDrawable *drawable)
{
  return update (NULL, request, drawable, ink_active_mask (drawable) != NULL, FALSE);
}

InkScene *
ink_scene_new (const InkRequest *request, GimpDrawable *drawable, gboolean may_stay_blank)
{
  return update (NULL, request, drawable, ink_takes_mask_in (request, drawable), may_stay_blank);
}

InkScene *
ink_scene_ref (InkScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

static void
clear (gpointer data)
{
  InkScene *scene = data;

  g_object_unref (scene->pixels);
  g_clear_object (&scene->selection);
  g_clear_pointer (&scene->anchors, g_array_unref);
  for (int i = 0; i < INK_MAX_INPUTS; i++)
    g_clear_object (&scene->inputs[i]);
}

void
ink_scene_unref (InkScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear);
}
