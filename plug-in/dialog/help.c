#include "help.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

static void
on_response (GtkWindow *dialog, int response, const char *page)
{
  if (response != GTK_RESPONSE_HELP)
    return;

  g_autofree char *home = g_path_get_dirname (gimp_get_progname ()),
                  *name = g_strconcat (page, ".md", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (home, "manual", name, NULL);
  g_autofree char *uri = g_file_get_uri (file);

  /* GIMP would look for the page in its own manual. */
  g_signal_stop_emission_by_name (dialog, "response");
  if (!gtk_show_uri_on_window (dialog, uri, GDK_CURRENT_TIME, NULL))
    {
      g_autofree char *message = g_strdup_printf (
          _ ("No program opens the manual's page. It is “%s”."), gimp_file_get_utf8_name (file));

      gimp_message (message);
    }
}

void
ink_help_connect (GtkWidget *dialog, const char *page)
{
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), (gpointer)page);
}
