#include "import.h"

#include "color.h"
#include "errors.h"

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
  /* The numbers are in the image's space already. */
  gegl_buffer_set_format (pass->pixels, gegl_buffer_get_format (pixels));
  gegl_buffer_copy (pass->pixels, area, GEGL_ABYSS_NONE, pixels, gegl_buffer_get_extent (pixels));
}

static void
settle_pass (InkExrPass *pass, GFile *file, gboolean is_named_by_file)
{
  static const char *const nameless[] = { "RGB", "XYZ", "UV", "Y", "V", "R", "X", NULL };
  g_autofree char *stem = g_path_get_basename (gimp_file_get_utf8_name (file));
  char *dot = strrchr (stem, '.');

  if (dot && dot > stem)
    *dot = '\0';
  if (g_strv_contains (nameless, pass->name))
    {
      pass->beauty = ink_exr_names_data (stem) ? 0 : pass->beauty;
      if (is_named_by_file)
        g_set_str (&pass->name, stem);
    }
  if (pass->beauty)
    ink_exr_straighten (pass->pixels);
}

/* Adds a file's passes to those of `all`, which takes the chromaticities of the one with the
 * colour. */
static gboolean
add_file (InkExrFile *all, GFile *file, gboolean is_named_by_file, GError **error)
{
  g_auto (InkExrFile) own = { 0 };

  if (!g_file_peek_path (file))
    return ink_refuse (error, _ ("It is not a local file."));
  if (!ink_exr_read (g_file_peek_path (file), &own, error))
    return FALSE;
  if (!all->passes->len)
    all->window = own.window;
  if (own.window.width != all->window.width || own.window.height != all->window.height)
    return ink_refuse_file (error, _ ("It is %d × %d pixels, but the file before it is %d × %d."),
                            own.window.width, own.window.height, all->window.width,
                            all->window.height);
  for (guint i = 0; i < own.passes->len; i++)
    {
      InkExrPass *pass = own.passes->pdata[i];

      settle_pass (pass, file, is_named_by_file);
      if (pass->beauty && !all->chromaticities[7])
        memcpy (all->chromaticities, own.chromaticities, sizeof own.chromaticities);
    }
  g_ptr_array_extend_and_steal (all->passes, g_steal_pointer (&own.passes));
  return TRUE;
}

GimpImage *
ink_exr_import (GPtrArray *files, gboolean is_named_by_file, GError **error)
{
  g_auto (InkExrFile) all = { .passes = g_ptr_array_new_with_free_func (ink_exr_pass_free) };
  GPtrArray *passes = all.passes;

  for (guint i = 0; i < files->len; i++)
    if (!add_file (&all, files->pdata[i], is_named_by_file, error))
      {
        g_prefix_error (error, _ ("“%s” cannot be opened. "),
                        gimp_file_get_utf8_name (files->pdata[i]));
        return NULL;
      }

  g_autoptr (GimpColorProfile) profile = ink_exr_profile (&all);
  GimpImage *image = gimp_image_new_with_precision (all.window.width, all.window.height, GIMP_RGB,
                                                    GIMP_PRECISION_FLOAT_LINEAR);
  gimp_image_undo_disable (image);
  if (profile)
    gimp_image_set_color_profile (image, profile);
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
