#include "module-loader.h"

#include "catalogue.h"
#include "texts.h"

static gboolean is_loaded, has_private_copy;

char *
ink_installed_path (const char *name)
{
  g_autofree char *home = g_path_get_dirname (gimp_get_progname ());

  return g_build_filename (home, name, NULL);
}

void
ink_module_load (void)
{
  if (is_loaded)
    return;

  g_autofree char *catalogues = ink_installed_path ("locale"),
                  *folder = ink_installed_path ("private");

  is_loaded = TRUE;
  /* The operations translate their labels when they are first looked up. */
  ink_bind_texts (catalogues);
  gegl_init (NULL, NULL);
  has_private_copy = g_file_test (folder, G_FILE_TEST_IS_DIR);
  if (!ink_catalogue ()->name)
    gegl_load_module_directory (folder);
}

/* That this process has found the module says nothing: it may have been copied since GIMP began. */
static gboolean
ask_gimp (GimpDrawable *any)
{
  GimpPlugIn *plug_in = gimp_get_plug_in ();
  GimpPDBErrorHandler handler = gimp_plug_in_get_pdb_error_handler (plug_in);

  gimp_plug_in_set_pdb_error_handler (plug_in, GIMP_PDB_ERROR_HANDLER_PLUGIN);
  GimpDrawableFilter *filter =
      gimp_drawable_filter_new (any, ink_entry_operation (ink_catalogue ()), "");
  if (filter)
    gimp_drawable_filter_delete (filter);
  gimp_plug_in_set_pdb_error_handler (plug_in, handler);
  return filter != NULL;
}

gboolean
ink_gimp_has_module (GimpDrawable *any)
{
  static gboolean has_asked, has_module = TRUE;

  if (has_private_copy && !has_asked)
    has_module = ask_gimp (any);
  has_asked = TRUE;
  return has_module;
}
