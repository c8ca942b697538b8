/* The one dialog of every filter. */
#include "dialog.h"

#include "editor.h"
#include "form.h"
#include "help.h"
#include "run/caution.h"
#include "settings/arguments.h"
#include "settings/guess.h"
#include "settings/presets.h"

/* Presets are the way to save settings. Of GIMP's two buttons for that, the first stays for those
 * who have saved some with the second. */
static void
hide_saving (GtkWidget *box, gpointer unused)
{
  g_autoptr (GList) buttons =
      GTK_IS_BUTTON_BOX (box) ? gtk_container_get_children (GTK_CONTAINER (box)) : NULL;

  if (g_list_length (buttons) != 2)
    return;
  gtk_widget_hide (buttons->next->data);
  gtk_widget_set_visible (box, gtk_widget_get_sensitive (buttons->data));
}

gboolean
ink_dialog_run (GimpProcedure *procedure, const InkRequest *request, gboolean is_first_visit)
{
  g_autoptr (GList) images = gimp_list_images ();

  ink_guess_inputs (request, images);
  if (ink_arguments_result (request->config) == INK_RESULT_REPLACE
      && (is_first_visit || gimp_item_is_group (GIMP_ITEM (request->drawables[0]))
          || ink_request_caution (request)))
    ink_request_keep_layer (request);
  gimp_ui_init (GETTEXT_PACKAGE);

  GtkWidget *window = gimp_procedure_dialog_new (procedure, request->config,
                                                 ink_entry_title (request->entry)),
            *content = gtk_dialog_get_content_area (GTK_DIALOG (window));
  gtk_container_foreach (GTK_CONTAINER (content), hide_saving, NULL);
  ink_help_connect (window, request->entry->page);
  ink_dialog_take_room (window);
  gtk_box_pack_start (GTK_BOX (content), ink_editor_new (GTK_DIALOG (window), request, NULL), TRUE,
                      TRUE, 0);

  g_auto (GStrv) problems = ink_preset_problems ();
  if (*problems)
    gimp_message (*problems);

  gboolean accepted = gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (window));
  gtk_widget_destroy (window);
  gdk_display_flush (gdk_display_get_default ());
  return accepted;
}
