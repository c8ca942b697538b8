#include "batch-dialog.h"

#include "batch/formats.h"
#include "controls.h"
#include "help.h"
#include "questions.h"
#include "settings/names.h"
#include "settings/presets.h"

#include <glib/gi18n-lib.h>

#define BOTH_WAYS (G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE)

typedef struct
{
  GimpProcedureConfig *config;
  GtkWidget *window, *right, *controls, *presets;
  GtkFileChooser *from, *to;
  /* The filter's own config is the request's. The batch's holds its settings as text. */
  InkRequest request;
  gboolean is_busy;
} Dialog;

static void
store_settings (Dialog *self)
{
  g_auto (GStrv) settings =
      ink_settings_to_store (self->request.entry, self->request.config, FALSE);

  g_object_set (self->config, "settings", settings, "preset", "", NULL);
}

static void
on_setting_changed (Dialog *self)
{
  if (self->is_busy)
    return;
  self->is_busy = TRUE;
  store_settings (self);
  gtk_combo_box_set_active (GTK_COMBO_BOX (self->presets), -1);
  self->is_busy = FALSE;
}

static void
on_preset (Dialog *self)
{
  const char *name = gtk_combo_box_get_active_id (GTK_COMBO_BOX (self->presets));
  g_autoptr (GError) error = NULL;

  if (self->is_busy || !name)
    return;
  self->is_busy = TRUE;
  if (ink_preset_apply (self->request.entry,
                        *name ? ink_preset_named (self->request.entry, name, NULL) : NULL,
                        self->request.config, &error))
    store_settings (self);
  else
    ink_tell (self->window, error->message);
  self->is_busy = FALSE;
}

static void
take_stored_settings (Dialog *self)
{
  const InkEntry *entry = self->request.entry;
  g_autofree char *preset = NULL;
  g_auto (GStrv) settings = NULL;

  g_object_get (self->config, "preset", &preset, "settings", &settings, NULL);
  ink_preset_apply (entry, preset && *preset ? ink_preset_named (entry, preset, NULL) : NULL,
                    self->request.config, NULL);
  ink_settings_apply (entry, settings, FALSE, self->request.config, NULL, NULL);
}

static void
list_presets (Dialog *self)
{
  g_autoptr (GPtrArray) presets = ink_presets_of (self->request.entry);
  GtkComboBoxText *combo = GTK_COMBO_BOX_TEXT (self->presets);

  gtk_combo_box_text_remove_all (combo);
  gtk_combo_box_text_append (combo, "", _ ("Defaults"));
  for (guint i = 0; i < presets->len; i++)
    {
      g_autofree char *label = ink_preset_label (presets->pdata[i]);

      gtk_combo_box_text_append (combo, ((InkPreset *)presets->pdata[i])->name, label);
    }
}

/* For the filter and the settings that the batch's config holds. */
static void
show_controls (Dialog *self)
{
  g_autofree char *filter = NULL;

  if (self->is_busy)
    return;
  self->is_busy = TRUE;
  g_clear_pointer (&self->controls, gtk_widget_destroy);
  if (self->request.config)
    g_signal_handlers_disconnect_by_data (self->request.config, self);
  g_clear_object (&self->request.config);
  g_object_get (self->config, "filter", &filter, NULL);

  const InkEntry *entry = ink_filter_named (filter ? filter : "", NULL);
  self->request.entry = entry ? entry : ink_catalogue ();

  g_autofree char *name = g_strconcat (INK_PROCEDURE_PREFIX, self->request.entry->name, NULL);
  self->request.config =
      gimp_procedure_create_config (gimp_pdb_lookup_procedure (gimp_get_pdb (), name));
  take_stored_settings (self);
  list_presets (self);

  g_auto (GStrv) changed = ink_settings_changed (self->request.entry, self->request.config);
  gtk_combo_box_set_active (GTK_COMBO_BOX (self->presets), *changed ? -1 : 0);

  g_auto (InkForm) form = ink_form_new (self->request.config);
  self->controls = ink_settings_column_new (&form, &self->request, NULL);
  gtk_container_add (GTK_CONTAINER (self->right), self->controls);
  g_signal_connect_swapped (self->request.config, "notify", G_CALLBACK (on_setting_changed), self);
  self->is_busy = FALSE;
}

/* Another filter starts from its defaults. */
static void
on_filter (GtkComboBox *filters, Dialog *self)
{
  g_autofree char *before = NULL;
  const char *name = gtk_combo_box_get_active_id (filters);

  g_object_get (self->config, "filter", &before, NULL);
  if (name && g_strcmp0 (name, before) != 0)
    g_object_set (self->config, "filter", name, "preset", "", "settings", NULL, NULL);
}

static GtkWidget *
add_row (InkForm *form, GtkWidget *column, const char *name, GtkWidget *widget)
{
  gtk_container_add (GTK_CONTAINER (column), ink_form_property_row (form, name, widget));
  return widget;
}

static void
allow_start (Dialog *self)
{
  g_autofree char *from = gtk_file_chooser_get_filename (self->from),
                  *to = gtk_file_chooser_get_filename (self->to);

  gtk_dialog_set_response_sensitive (GTK_DIALOG (self->window), GTK_RESPONSE_OK, from && to);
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

static GtkWidget *
new_column (void)
{
  return g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                       "width-request", 340, "visible", TRUE, NULL);
}

static GtkWidget *
new_files_column (Dialog *self, InkForm *form, GimpProcedure *procedure)
{
  static const char *const extensions[] = { INK_BATCH_FORMATS, INK_SAME_FORMAT };
  g_autoptr (GFile) output = NULL;
  g_auto (GStrv) files = NULL;
  GtkWidget *column = new_column ();

  g_object_get (self->config, "files", &files, "output", &output, NULL);
  self->from = add_folder (form, column, "files", files ? files[0] : NULL);
  self->to = add_folder (form, column, "output", output ? g_file_peek_path (output) : NULL);
  g_signal_connect_swapped (self->from, "selection-changed", G_CALLBACK (allow_start), self);
  g_signal_connect_swapped (self->to, "selection-changed", G_CALLBACK (allow_start), self);

  GtkWidget *formats = add_row (form, column, "format", gtk_combo_box_text_new ());
  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (formats), extensions[i], extensions[i]);
  g_object_bind_property (form->config, "format", formats, "active-id", BOTH_WAYS);
  for (const char *const *name = (const char *[]){ "quality", "recursive", "overwrite", NULL };
       *name; name++)
    gtk_container_add (GTK_CONTAINER (column),
                       ink_form_control (form, gimp_procedure_find_argument (procedure, *name)));
  return column;
}

static void
add_filter_column (Dialog *self, InkForm *form)
{
  GtkWidget *filters = add_row (form, self->right, "filter", gtk_combo_box_text_new ());

  self->presets = add_row (form, self->right, "preset", gtk_combo_box_text_new ());
  for (const InkEntry *entry = ink_catalogue (); entry->name; entry++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (filters), entry->name, ink_entry_title (entry));
  g_object_bind_property (form->config, "filter", filters, "active-id", G_BINDING_SYNC_CREATE);
  g_signal_connect (filters, "changed", G_CALLBACK (on_filter), self);
  g_signal_connect_swapped (self->presets, "changed", G_CALLBACK (on_preset), self);
  g_signal_connect_swapped (self->config, "notify::filter", G_CALLBACK (show_controls), self);
  g_signal_connect_swapped (self->config, "notify::settings", G_CALLBACK (show_controls), self);
  show_controls (self);
}

gboolean
ink_batch_dialog_run (GimpProcedure *procedure, GimpProcedureConfig *config)
{
  gimp_ui_init (GETTEXT_PACKAGE);

  g_auto (InkForm) form = ink_form_new (config);
  Dialog self = { .config = config,
                  .window =
                      gimp_procedure_dialog_new (procedure, config, _ ("Batch with Inkfacet")),
                  .right = new_column () };
  GtkWidget *content = g_object_new (GTK_TYPE_BOX, "spacing", 18, "margin", 12, "homogeneous", TRUE,
                                     "visible", TRUE, NULL);

  gtk_container_add (GTK_CONTAINER (content), new_files_column (&self, &form, procedure));
  gtk_container_add (GTK_CONTAINER (content), self.right);
  add_filter_column (&self, &form);
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (GTK_DIALOG (self.window))), content,
                      TRUE, TRUE, 0);
  gtk_window_set_default_size (GTK_WINDOW (self.window), 840, 660);
  ink_help_connect (self.window, "batch");
  allow_start (&self);

  gboolean accepted = gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (self.window));
  g_autofree char *pictures = gtk_file_chooser_get_filename (self.from);
  g_autoptr (GFile) results = gtk_file_chooser_get_file (self.to);

  /* The batch runs with what the controls show. */
  on_setting_changed (&self);
  for (gpointer *each = (gpointer[]){ config, self.request.config, self.from, self.to, NULL };
       *each; each++)
    g_signal_handlers_disconnect_by_data (*each, &self);
  g_object_set (config, "files", (const char *[]){ pictures, NULL }, "output", results, NULL);
  self.is_busy = TRUE;
  gtk_widget_destroy (self.window);
  g_object_unref (self.request.config);
  gdk_display_flush (gdk_display_get_default ());
  return accepted;
}
