#include "scene.h"

#include "arguments.h"

static GeglBuffer *
copy_as_seen_from (GimpDrawable *drawable, GimpDrawable *viewpoint)
{
  g_autoptr (GeglBuffer) remote = gimp_drawable_get_buffer (drawable);
  GeglRectangle place = *gegl_buffer_get_extent (remote);
  int x, y;

  gimp_drawable_get_offsets (drawable, &place.x, &place.y);
  gimp_drawable_get_offsets (viewpoint, &x, &y);
  place.x -= x;
  place.y -= y;

  GeglBuffer *copy = gegl_buffer_new (&place, gegl_buffer_get_format (remote));
  gegl_buffer_copy (remote, NULL, GEGL_ABYSS_NONE, copy, &place);
  return copy;
}

GeglBuffer *
ink_copy_selection (GimpImage *image, GimpDrawable *drawable)
{
  if (gimp_selection_is_empty (image) || gimp_item_is_selection (GIMP_ITEM (drawable)))
    return NULL;
  return copy_as_seen_from (GIMP_DRAWABLE (gimp_image_get_selection (image)), drawable);
}

InkScene *
ink_scene_update (InkScene *old, const InkRequest *request, GimpDrawable *drawable)
{
  g_autoptr (InkScene) scene = g_atomic_rc_box_new0 (InkScene);
  gboolean has_changed = !old;

  scene->pixels = old ? g_object_ref (old->pixels) : copy_as_seen_from (drawable, drawable);
  for (int i = 0; request->entry->inputs[i].name; i++)
    {
      GimpItem *item = scene->items[i] =
          ink_arguments_input (request->config, &request->entry->inputs[i]);

      if (old && item == old->items[i])
        g_set_object (&scene->inputs[i], old->inputs[i]);
      else
        {
          has_changed = TRUE;
          if (item && gimp_item_is_valid (item))
            scene->inputs[i] = copy_as_seen_from (GIMP_DRAWABLE (item), drawable);
        }
    }
  return ink_scene_ref (has_changed ? scene : old);
}

InkScene *
ink_scene_new (const InkRequest *request, GimpDrawable *drawable)
{
  return ink_scene_update (NULL, request, drawable);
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
  for (int i = 0; i < INK_MOST_INPUTS; i++)
    g_clear_object (&scene->inputs[i]);
}

void
ink_scene_unref (InkScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear);
}
