#include "layer-choice.h"

#include "arguments.h"

#include <glib/gi18n-lib.h>

#define NO_ITEM (-1)

static gboolean
item_to_combo (GBinding *binding, const GValue *item, GValue *id, gpointer unused)
{
  g_value_set_int (id, g_value_get_object (item) ? gimp_item_get_id (g_value_get_object (item))
                                                 : NO_ITEM);
  return TRUE;
}

static gboolean
combo_to_item (GBinding *binding, const GValue *id, GValue *item, gpointer unused)
{
  g_value_set_object (
      item, g_value_get_int (id) == NO_ITEM ? NULL : gimp_item_get_by_id (g_value_get_int (id)));
  return TRUE;
}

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
ink_guess_inputs (const InkRequest *request)
{
  g_autoptr (GList) images = g_list_prepend (gimp_list_images (), request->image);

  for (const InkInput *input = request->entry->inputs; input->name; input++)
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

GtkWidget *
ink_layer_choice_new (InkForm *form, const InkInput *input)
{
  GtkWidget *combo = input->type () == GIMP_TYPE_PATH
                         ? gimp_path_combo_box_new (NULL, NULL, NULL)
                         : gimp_drawable_combo_box_new (NULL, NULL, NULL);

  gimp_int_combo_box_prepend (GIMP_INT_COMBO_BOX (combo), GIMP_INT_STORE_VALUE, NO_ITEM,
                              GIMP_INT_STORE_LABEL, _ ("None"), -1);
  g_object_set (combo, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  gtk_widget_set_size_request (combo, 100, -1);
  g_object_bind_property_full (form->config, input->name, combo, "value",
                               G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, item_to_combo,
                               combo_to_item, NULL, NULL);
  return ink_form_property_row (form, input->name, combo);
}
