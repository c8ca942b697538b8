#include "import.h"

#include "reader.h"

#include <glib/gi18n-lib.h>

static int
beauty_pass_first (gconstpointer a, gconstpointer b)
{
  return (*(InkExrPass *const *)b)->beauty - (*(InkExrPass *const *)a)->beauty;
}

static void
add_layer (GimpImage *image, const InkExrPass *pass, int position)
{
  const GeglRectangle *area = gegl_buffer_get_extent (pass->pixels);
  GimpLayer *layer =
      gimp_layer_new (image, pass->name, area->width, area->height,
                      pass->channel[3] == INK_NO_CHANNEL ? GIMP_RGB_IMAGE : GIMP_RGBA_IMAGE, 100,
                      gimp_image_get_default_new_layer_mode (image));

  gimp_layer_set_offsets (layer, area->x, area->y);
  gimp_item_set_visible (GIMP_ITEM (layer), position == 0);
  gimp_image_insert_layer (image, layer, NULL, position);

  g_autoptr (GeglBuffer) pixels = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
  gegl_buffer_copy (pass->pixels, area, GEGL_ABYSS_NONE, pixels, gegl_buffer_get_extent (pixels));
}

GimpImage *
ink_exr_import (GFile *file, GError **error)
{
  g_autoptr (GPtrArray) passes = NULL;
  GeglRectangle window;

  if (g_file_peek_path (file))
    passes = ink_exr_read (g_file_peek_path (file), &window, error);
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                         _ ("It is not a local file."));
  if (!passes)
    {
      g_prefix_error (error, _ ("“%s” cannot be opened. "), gimp_file_get_utf8_name (file));
      return NULL;
    }

  GimpImage *image = gimp_image_new_with_precision (window.width, window.height, GIMP_RGB,
                                                    GIMP_PRECISION_FLOAT_LINEAR);
  gimp_image_undo_disable (image);
  g_ptr_array_sort (passes, beauty_pass_first);
  for (guint i = 0; i < passes->len; i++)
    {
      InkExrPass *pass = passes->pdata[i];

      add_layer (image, pass, (int)i);
      g_clear_object (&pass->pixels);
      gimp_progress_update ((i + 1.0) / passes->len);
    }

  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  gimp_image_set_selected_layers (image, (const GimpLayer *[]){ layers[0], NULL });
  gimp_image_undo_enable (image);
  gimp_image_clean_all (image);
  return image;
}
