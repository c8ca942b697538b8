#include "layer-choice.h"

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

GtkWidget *
ink_layer_choice_new (InkForm *form, const InkProperty *input)
{
  GtkWidget *combo = input->kind == INK_PATH ? gimp_path_combo_box_new (NULL, NULL, NULL)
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
