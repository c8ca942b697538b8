#include "merge.h"

gboolean
ink_merge_pixels (gpointer drawable, GeglBuffer *pixels)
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
