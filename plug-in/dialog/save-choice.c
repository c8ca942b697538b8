#include "save-choice.h"

#include <glib/gi18n-lib.h>

static gboolean
file_to_label (GBinding *binding, const GValue *file, GValue *label, gpointer unused)
{
  if (g_value_get_object (file))
    g_value_take_string (label,
                         g_path_get_basename (gimp_file_get_utf8_name (g_value_get_object (file))));
  else
    g_value_set_string (label, _ ("None"));
  return TRUE;
}

static void
set_file (GBinding *binding, GFile *file)
{
  g_autoptr (GObject) config = g_binding_dup_source (binding);

  g_object_set (config, g_binding_get_source_property (binding), file, NULL);
}

static void
on_choose (GtkWidget *button, GBinding *binding)
{
  g_autoptr (GtkFileChooserNative) native =
      gtk_file_chooser_native_new (_ ("SVG file"), GTK_WINDOW (gtk_widget_get_toplevel (button)),
                                   GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);

  gtk_file_chooser_set_do_overwrite_confirmation (chooser, TRUE);
  gtk_file_chooser_set_current_name (chooser, _ ("drawing.svg"));
  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (native)) == GTK_RESPONSE_ACCEPT)
    {
      g_autoptr (GFile) file = gtk_file_chooser_get_file (chooser);

      set_file (binding, file);
    }
}

static void
on_clear (GtkWidget *button, GBinding *binding)
{
  set_file (binding, NULL);
}

GtkWidget *
ink_save_choice_new (InkForm *form, const char *property)
{
  GtkWidget *name =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "xalign", 0.0, NULL);
  GtkWidget *choose = g_object_new (GTK_TYPE_BUTTON, "child", name, NULL);
  GtkWidget *clear = gtk_button_new_from_icon_name ("edit-clear", GTK_ICON_SIZE_BUTTON);
  GtkWidget *row = ink_form_property_row (form, property, choose);
  GBinding *binding =
      g_object_bind_property_full (form->config, property, name, "label", G_BINDING_SYNC_CREATE,
                                   file_to_label, NULL, NULL, NULL);

  ink_name_widget (clear, _ ("Write no file"), _ ("Write no file"));
  g_signal_connect (choose, "clicked", G_CALLBACK (on_choose), binding);
  g_signal_connect (clear, "clicked", G_CALLBACK (on_clear), binding);
  gtk_container_add (GTK_CONTAINER (row), clear);
  gtk_widget_show_all (row);
  return row;
}
