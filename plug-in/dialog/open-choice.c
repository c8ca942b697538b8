#include "open-choice.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

gboolean
ink_choose_exr (GFile *last, GPtrArray *files)
{
  gimp_ui_init (GETTEXT_PACKAGE);

  g_autoptr (GtkFileChooserNative) native = gtk_file_chooser_native_new (
      _ ("Open Render Passes"), NULL, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);
  GtkFileFilter *filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, "OpenEXR");
  gtk_file_filter_add_pattern (filter, "*.[eE][xX][rR]");
  gtk_file_chooser_add_filter (chooser, filter);
  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  if (last)
    gtk_file_chooser_set_file (chooser, last, NULL);
  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (native)) != GTK_RESPONSE_ACCEPT)
    return FALSE;

  g_autoptr (GSList) chosen = gtk_file_chooser_get_files (chooser);
  for (GSList *each = chosen; each; each = each->next)
    g_ptr_array_add (files, each->data);
  return TRUE;
}
