#include "guess.h"

#include "arguments.h"

static GimpItem *
find_in_image (GimpImage *image, const char *pattern, GimpDrawable *drawable)
{
  g_autoptr (GList) layers = gimp_image_list_layers (image);

  for (GList *each = layers; each; each = each->next)
    {
      g_autofree char *name = gimp_item_get_name (each->data);

      if (gimp_item_is_group (each->data))
        layers = g_list_concat (layers, gimp_item_list_children (each->data));
      else if (each->data != drawable && g_regex_match_simple (pattern, name, G_REGEX_CASELESS, 0)
               && gimp_drawable_get_width (each->data) == gimp_drawable_get_width (drawable)
               && gimp_drawable_get_height (each->data) == gimp_drawable_get_height (drawable))
        return each->data;
    }
  return NULL;
}

void
ink_guess_inputs (const InkRequest *request, gboolean in_any_image)
{
  g_autoptr (GList) images =
      g_list_prepend (in_any_image ? gimp_list_images () : NULL, request->image);

  for (const InkProperty *input = request->entry->inputs; input->name; input++)
    {
      GimpItem *last = ink_arguments_input (request->config, input), *found = NULL;

      /* The last run's choice holds in its own image; elsewhere a name counts for more. */
      if (last && gimp_item_is_valid (last) && gimp_item_get_image (last) == request->image)
        continue;
      for (GList *image = images; image && input->likely_name && !found; image = image->next)
        found = find_in_image (image->data, input->likely_name, request->drawables[0]);
      g_object_set (request->config, input->name, found, NULL);
    }
}
