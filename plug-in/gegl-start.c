/* gegl_init() opens every module, and with them libraries for video, PDF and raw photos. That takes
 * longer than most filters, at each run. */
#define _GNU_SOURCE
#include "gegl-start.h"

#include <gegl.h>

#ifdef __linux__
#include <dlfcn.h>

/* gegl_module_new(), which GEGL exports but has in no installed header. */
typedef gpointer (*LoadFunc) (const char *path, gboolean is_inhibited, gboolean is_verbose);

/* FALSE, with nothing done, where GEGL is not laid out as usual. */
static gboolean
start_sparingly (void)
{
  LoadFunc load = (LoadFunc)dlsym (RTLD_DEFAULT, "gegl_module_new");
  Dl_info library;

  if (g_getenv ("GEGL_PATH") || !load || !dladdr ((gpointer)load, &library))
    return FALSE;

  g_autofree char *home = g_path_get_dirname (library.dli_fname),
                  *core = g_build_filename (home, "gegl-0.4", "gegl-core.so", NULL),
                  *common = g_build_filename (home, "gegl-0.4", "gegl-common.so", NULL),
                  *own = g_build_filename (home, "gegl-0.4", INKFACET_MODULE, NULL),
                  *users = g_build_filename (g_get_user_data_dir (), "gegl-0.4", "plug-ins", NULL);

  if (!g_file_test (core, G_FILE_TEST_EXISTS) || !g_file_test (common, G_FILE_TEST_EXISTS))
    return FALSE;
  g_setenv ("GEGL_PATH", "", TRUE);
  gegl_init (NULL, NULL);
  g_unsetenv ("GEGL_PATH");
  load (core, FALSE, FALSE);
  load (common, FALSE, FALSE);
  if (g_file_test (own, G_FILE_TEST_EXISTS))
    load (own, FALSE, FALSE);
  gegl_load_module_directory (users);
  return TRUE;
}
#endif

void
ink_gegl_start (void)
{
#ifdef __linux__
  if (start_sparingly ())
    return;
#endif
  gegl_init (NULL, NULL);
}
