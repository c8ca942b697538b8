#include "masks.h"

#include "merge.h"

const Babl *
ink_amount_format (GeglBuffer *buffer)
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

  GeglBufferIterator *tiles = gegl_buffer_iterator_new (mask, &area, 0, ink_amount_format (mask),
                                                        GEGL_ACCESS_READWRITE, GEGL_ABYSS_NONE, 3);
  gegl_buffer_iterator_add (tiles, amounts,
                            GEGL_RECTANGLE (area.x - x, area.y - y, area.width, area.height), 0,
                            ink_amount_format (amounts), GEGL_ACCESS_READ, GEGL_ABYSS_NONE);
  if (limit)
    gegl_buffer_iterator_add (tiles, limit, &area, 0, ink_amount_format (limit), GEGL_ACCESS_READ,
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

GimpItem *
ink_add_mask (const InkOutcome *outcome)
{
  GimpLayer *layer = GIMP_LAYER (outcome->drawable);
  GimpLayerMask *mask = gimp_layer_create_mask (layer, GIMP_ADD_MASK_WHITE);

  if (!mask || !gimp_layer_add_mask (layer, mask))
    return NULL;

  g_autoptr (GeglBuffer) amounts = new_mask_buffer (mask);
  raise_mask (amounts, outcome->pixels, 0, 0, NULL);
  return ink_merge_pixels (mask, amounts) ? GIMP_ITEM (mask) : NULL;
}

gboolean
ink_select_all_found (GimpImage *image, GArray *outcomes)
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
  return ink_merge_pixels (selection, found);
}

GeglBuffer *
ink_copy_selection (GimpImage *image)
{
  GimpDrawable *selection = GIMP_DRAWABLE (gimp_image_get_selection (image));
  g_autoptr (GeglBuffer) remote = gimp_drawable_get_buffer (selection);
  GeglBuffer *copy = new_mask_buffer (selection);

  gegl_buffer_copy (remote, NULL, GEGL_ABYSS_NONE, copy, NULL);
  return copy;
}

gboolean
ink_stretch_selection (GeglBuffer *selection, GimpDrawable *drawable)
{
  g_autoptr (GeglBuffer) stretched = gegl_buffer_dup (selection);
  gboolean has_bytes = babl_format_get_bytes_per_pixel (gegl_buffer_get_format (selection)) == 1;
  float min = has_bytes ? 1 / 255.0f : 1e-4f, amount;
  GeglRectangle box = { 0, 0, gimp_drawable_get_width (drawable),
                        gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &box.x, &box.y);
  gegl_rectangle_intersect (&box, &box, gegl_buffer_get_extent (selection));
  for (int far = 0; far <= 1; far++)
    {
      GeglRectangle corner = { box.x + far * (box.width - 1), box.y + far * (box.height - 1), 1,
                               1 };

      gegl_buffer_get (stretched, &corner, 1, ink_amount_format (stretched), &amount,
                       GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
      gegl_buffer_set (stretched, &corner, 0, ink_amount_format (stretched),
                       &(float){ MAX (amount, min) }, GEGL_AUTO_ROWSTRIDE);
    }
  return ink_merge_pixels (gimp_image_get_selection (gimp_item_get_image (GIMP_ITEM (drawable))),
                           stretched);
}
