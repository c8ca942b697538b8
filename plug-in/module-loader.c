#include "module-loader.h"

#include "catalogue.h"

#include <libgimp/gimp.h>

static gboolean is_loaded, is_private;

void
ink_module_load (void)
{
  if (is_loaded)
    return;
  is_loaded = TRUE;
  gegl_init (NULL, NULL);
  is_private = !gegl_has_operation (ink_entry_operation (ink_catalogue));
  if (is_private)
    {
      g_autofree char *home = g_path_get_dirname (gimp_get_progname ());
      g_autofree char *folder = g_build_filename (home, "private", NULL);

      gegl_load_module_directory (folder);
    }
}

gboolean
ink_module_is_private (void)
{
  return is_private;
}
