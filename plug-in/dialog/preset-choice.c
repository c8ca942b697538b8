#include "preset-choice.h"

#include "settings/presets.h"

#include <glib/gi18n-lib.h>

void
ink_preset_combo_fill (GtkComboBoxText *combo, const InkEntry *entry)
{
  g_auto (GStrv) names = ink_preset_names (entry);

  gtk_combo_box_text_remove_all (combo);
  gtk_combo_box_text_append (combo, "", _ ("Defaults"));
  for (char **name = names; *name; name++)
    {
      g_autofree char *label = ink_preset_label (entry, *name);

      gtk_combo_box_text_append (combo, *name, label);
    }
}

static void
on_setting_changed (GtkComboBox *combo)
{
  gtk_combo_box_set_active (combo, -1);
}

static void
on_chosen (GtkComboBox *combo, const InkRequest *request)
{
  const char *name = gtk_combo_box_get_active_id (combo);

  if (!name)
    return;
  g_signal_handlers_block_by_func (request->config, on_setting_changed, combo);
  ink_preset_apply (request->entry, *name ? name : NULL, request->config, NULL);
  g_signal_handlers_unblock_by_func (request->config, on_setting_changed, combo);
}

GtkWidget *
ink_preset_choice_new (InkForm *form, const InkRequest *request)
{
  GtkWidget *combo = gtk_combo_box_text_new ();

  ink_preset_combo_fill (GTK_COMBO_BOX_TEXT (combo), request->entry);
  g_signal_connect (combo, "changed", G_CALLBACK (on_chosen), (gpointer)request);
  g_signal_connect_object (request->config, "notify", G_CALLBACK (on_setting_changed), combo,
                           G_CONNECT_SWAPPED);
  return ink_form_row (form, _ ("Preset"), _ ("Settings for a job, to start from"), combo);
}
