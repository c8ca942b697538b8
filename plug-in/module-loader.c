#include "module-loader.h"

#include "catalogue.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

static gboolean is_loaded, is_private;

void
ink_module_load (void)
{
  if (is_loaded)
    return;

  g_autofree char *home = g_path_get_dirname (gimp_get_progname ());
  g_autofree char *catalogues = g_build_filename (home, "locale", NULL),
                  *folder = g_build_filename (home, "private", NULL);

  is_loaded = TRUE;
  /* The operations translate their labels when they are first looked up. */
  bindtextdomain (GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  gegl_init (NULL, NULL);
  is_private = !ink_catalogue ()->name;
  if (is_private)
    gegl_load_module_directory (folder);
}

gboolean
ink_module_is_private (void)
{
  return is_private;
}
