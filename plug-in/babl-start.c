/* babl has a file for what it has found, but GIMP never ends babl, so that is never written. Ours
 * is another, which leaves GIMP's own conversions as they are. */
#include "babl-start.h"

#include <babl/babl.h>
#include <glib/gstdio.h>
#include <stdlib.h>

/* On Windows, babl cannot be given another folder. */
#ifdef G_OS_WIN32
#define HAS_OWN_FILE FALSE
#else
#define HAS_OWN_FILE TRUE
#endif

#define FOLDER_VARIABLE "XDG_CACHE_HOME"
#define FILE_IN_FOLDER "babl/babl-fishes"
/* We, libgimp and GEGL have each started it. Only the last end counts, and more do nothing. */
#define MAX_STARTS 8

static char *
own_folder (void)
{
  return g_build_filename (g_get_user_cache_dir (), "inkfacet", NULL);
}

void
ink_babl_start (void)
{
  g_autofree char *folder = own_folder (), *before = g_strdup (g_getenv (FOLDER_VARIABLE));

  /* It would try out its lookup tables at the first 8-bit conversion, for half a second and 370 MB,
   * which a process this short never wins back. */
  g_setenv ("BABL_LUT", "0", FALSE);
  if (!HAS_OWN_FILE)
    return;
  g_setenv (FOLDER_VARIABLE, folder, TRUE);
  babl_init ();
  if (before)
    g_setenv (FOLDER_VARIABLE, before, TRUE);
  else
    g_unsetenv (FOLDER_VARIABLE);
}

/* In a folder of this process's own first, as several GIMPs may start at once. */
static void
write_file (void)
{
  g_autofree char *folder = own_folder (), *spare = g_build_filename (folder, "new-XXXXXX", NULL);

  if (!g_mkdtemp (spare))
    return;

  g_autofree char *written = g_build_filename (spare, FILE_IN_FOLDER, NULL),
                  *inner = g_path_get_dirname (written),
                  *kept = g_build_filename (folder, FILE_IN_FOLDER, NULL);

  g_setenv (FOLDER_VARIABLE, spare, TRUE);
  for (int i = 0; i < MAX_STARTS; i++)
    babl_exit ();
  if (g_rename (written, kept) != 0)
    g_unlink (written);
  g_rmdir (inner);
  g_rmdir (spare);
}

void
ink_babl_keep_conversions (void)
{
  static const char *const drawn[] = { "R'G'B'A float", "Y' float" }, *const stored[] = {
    "R'G'B' u8", "R'G'B'A u8", "RGBA float"
  };

  if (!HAS_OWN_FILE)
    return;
  for (gsize from = 0; from < G_N_ELEMENTS (drawn); from++)
    for (gsize to = 0; to < G_N_ELEMENTS (stored); to++)
      babl_fish (drawn[from], stored[to]);
  atexit (write_file);
}
