#include "help.h"

#include "module-loader.h"
#include "questions.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

static void
on_help (const char *page, GtkWidget *button)
{
  GtkWindow *dialog = GTK_WINDOW (gtk_widget_get_toplevel (button));
  g_autofree char *manual = ink_installed_path ("manual"),
                  *name = g_strconcat (page, ".html", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (manual, name, NULL);
  g_autofree char *uri = g_file_get_uri (file);

  if (!g_file_query_exists (file, NULL)
      || !gtk_show_uri_on_window (dialog, uri, GDK_CURRENT_TIME, NULL))
    {
      g_autofree char *message =
          g_strdup_printf (_ ("The manual's page cannot be opened. It should be “%s”."),
                           gimp_file_get_utf8_name (file));

      ink_tell (button, message);
    }
}

void
ink_help_connect (GtkWidget *dialog, const char *page)
{
  GtkWidget *button = gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog), GTK_RESPONSE_HELP);

  /* The user may have turned help buttons off. */
  if (!button)
    return;
  /* GIMP would look for the page in its own manual, and a call before this one has another. */
  g_signal_handlers_disconnect_matched (
      button, G_SIGNAL_MATCH_ID, g_signal_lookup ("clicked", GTK_TYPE_BUTTON), 0, NULL, NULL, NULL);
  ink_connect_question (button, G_CALLBACK (on_help), (gpointer)page);
}
