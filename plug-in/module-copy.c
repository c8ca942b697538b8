#include "module-copy.h"

#include "module-loader.h"
#include "texts.h"

#include <glib/gstdio.h>

/* Windows lets a loaded library be renamed, but not replaced. */
#ifdef G_OS_WIN32
#define MOVES_OLD_ASIDE TRUE
#else
#define MOVES_OLD_ASIDE FALSE
#endif

static char *
own_path (void)
{
  return ink_installed_path ("private" G_DIR_SEPARATOR_S INKFACET_MODULE);
}

char *
ink_module_copy_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "gegl-0.4", "plug-ins", INKFACET_MODULE, NULL);
}

static GBytes *
contents_of (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, error);
}

InkCopyState
ink_module_copy_state (GimpDrawable *any)
{
  g_autofree char *from = own_path (), *to = ink_module_copy_path ();
  g_autoptr (GBytes) own = contents_of (from, NULL);

  if (!own || g_getenv ("GEGL_PATH"))
    return INK_COPY_NEEDLESS;

  g_autoptr (GBytes) copy = contents_of (to, NULL);
  if (copy && !g_bytes_equal (own, copy))
    return INK_COPY_DIFFERS;
  return ink_gimp_has_module (any) ? INK_COPY_NEEDLESS
         : copy                    ? INK_COPY_AWAITS_RESTART
                                   : INK_COPY_MISSING;
}

/* Never in place, as GIMP may be running the old file. */
static gboolean
copy_file (const char *from, const char *to, GError **error)
{
  g_autoptr (GBytes) bytes = contents_of (from, error);
  g_autoptr (GFile) file = g_file_new_for_path (to);
  g_autofree char *folder = g_path_get_dirname (to);

  g_mkdir_with_parents (folder, 0755);
  return bytes
         && g_file_replace_contents (file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                     NULL, MOVES_OLD_ASIDE, G_FILE_CREATE_REPLACE_DESTINATION, NULL,
                                     NULL, error);
}

gboolean
ink_module_copy (GError **error)
{
  g_autofree char *from = own_path (), *to = ink_module_copy_path (),
                  *own_texts = ink_installed_path ("locale"),
                  *copied_texts = ink_copied_texts_folder ();
  g_autoptr (GDir) languages = g_dir_open (own_texts, 0, NULL);

  if (!copy_file (from, to, error))
    return FALSE;
  /* Without them, GIMP's own dialog for a filter is merely in English. */
  for (const char *language; languages && (language = g_dir_read_name (languages));)
    {
      g_autofree char *catalogue =
                          g_build_filename (language, "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL),
                      *own = g_build_filename (own_texts, catalogue, NULL),
                      *copied = g_build_filename (copied_texts, catalogue, NULL);

      copy_file (own, copied, NULL);
    }
  return TRUE;
}
