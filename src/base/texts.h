/* Where our translations are. */
#pragma once

#include <glib.h>
#include <libintl.h>

/* Does nothing, and is FALSE, if there is no such folder. */
static inline gboolean
ink_bind_texts (const char *folder)
{
  if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    return FALSE;
#ifdef G_OS_WIN32
  g_autofree wchar_t *wide = g_utf8_to_utf16 (folder, -1, NULL, NULL, NULL);

  wbindtextdomain (GETTEXT_PACKAGE, wide);
#else
  bindtextdomain (GETTEXT_PACKAGE, folder);
#endif
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  return TRUE;
}

/* Those of a module that the plug-in has copied to GEGL's folder for the user. */
static inline char *
ink_copied_texts_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "gegl-0.4", "inkfacet-locale", NULL);
}
