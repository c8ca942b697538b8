#include "batch-dialog.h"

#include "batch/formats.h"
#include "help.h"
#include "preset-choice.h"

#include <glib/gi18n-lib.h>

#define BOTH_WAYS (G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE)

static void
on_filter_changed (GtkComboBox *filters, GtkComboBoxText *presets)
{
  const InkEntry *entry = ink_catalogue_find (
      gtk_combo_box_get_active_id (filters) ? gtk_combo_box_get_active_id (filters) : "");

  ink_preset_combo_fill (presets, entry ? entry : ink_catalogue ());
  gtk_combo_box_set_active (GTK_COMBO_BOX (presets), 0);
}

static gboolean
join_words (GBinding *binding, const GValue *words, GValue *text, gpointer unused)
{
  g_value_take_string (text, g_value_get_boxed (words) ? g_strjoinv (" ", g_value_get_boxed (words))
                                                       : g_strdup (""));
  return TRUE;
}

static gboolean
split_words (GBinding *binding, const GValue *text, GValue *words, gpointer unused)
{
  g_autofree char *trimmed = g_strstrip (g_value_dup_string (text));

  g_value_take_boxed (words, *trimmed ? g_regex_split_simple ("\\s+", trimmed, 0, 0) : NULL);
  return TRUE;
}

static GtkWidget *
add_row (InkForm *form, GtkWidget *column, const char *name, GtkWidget *widget)
{
  gtk_container_add (GTK_CONTAINER (column), ink_form_property_row (form, name, widget));
  return widget;
}

static void
add_choices (InkForm *form, GtkWidget *column)
{
  static const char *const extensions[] = { INK_BATCH_FORMATS, INK_SAME_FORMAT };
  GtkWidget *filters = add_row (form, column, "filter", gtk_combo_box_text_new ()),
            *presets = add_row (form, column, "preset", gtk_combo_box_text_new ());
  GtkWidget *settings =
      add_row (form, column, "settings",
               g_object_new (GTK_TYPE_ENTRY, "placeholder-text", "width=2 detail=0.6", NULL));
  GtkWidget *formats = add_row (form, column, "format", gtk_combo_box_text_new ());

  for (const InkEntry *entry = ink_catalogue (); entry->name; entry++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (filters), entry->name, ink_entry_title (entry));
  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (formats), extensions[i], extensions[i]);
  g_signal_connect (filters, "changed", G_CALLBACK (on_filter_changed), presets);
  g_object_bind_property (form->config, "filter", filters, "active-id", BOTH_WAYS);
  g_object_bind_property (form->config, "preset", presets, "active-id", BOTH_WAYS);
  g_object_bind_property (form->config, "format", formats, "active-id", BOTH_WAYS);
  g_object_bind_property_full (form->config, "settings", settings, "text", BOTH_WAYS, join_words,
                               split_words, NULL, NULL);
}

static GtkFileChooser *
add_folder (InkForm *form, GtkWidget *column, const char *name, const char *start)
{
  GtkWidget *button = add_row (
      form, column, name,
      gtk_file_chooser_button_new (_ ("Choose a folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER));

  if (start)
    gtk_file_chooser_set_filename (GTK_FILE_CHOOSER (button), start);
  return GTK_FILE_CHOOSER (button);
}

gboolean
ink_batch_dialog_run (GimpProcedure *procedure, GimpProcedureConfig *config)
{
  g_autoptr (GFile) output = NULL;
  g_auto (GStrv) files = NULL;

  gimp_ui_init (GETTEXT_PACKAGE);
  g_object_get (config, "files", &files, "output", &output, NULL);

  g_auto (InkForm) form = ink_form_new (config);
  GtkWidget *dialog = gimp_procedure_dialog_new (procedure, config, _ ("Batch with Inkfacet"));
  GtkWidget *column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 6, "margin", 12, "visible", TRUE, NULL);
  GtkFileChooser *from = add_folder (&form, column, "files", files ? files[0] : NULL);
  GtkFileChooser *to =
      add_folder (&form, column, "output", output ? g_file_peek_path (output) : NULL);

  add_choices (&form, column);
  for (const char *const *name = (const char *[]){ "quality", "recursive", "overwrite", NULL };
       *name; name++)
    gtk_container_add (GTK_CONTAINER (column),
                       ink_form_control (&form, gimp_procedure_find_argument (procedure, *name)));
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog))), column);
  ink_help_connect (dialog, "batch");

  gboolean accepted = gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (dialog));
  g_autofree char *pictures = gtk_file_chooser_get_filename (from);
  g_autoptr (GFile) results = gtk_file_chooser_get_file (to);

  g_object_set (config, "files", (const char *[]){ pictures, NULL }, "output", results, NULL);
  gtk_widget_destroy (dialog);
  gdk_display_flush (gdk_display_get_default ());
  return accepted;
}
