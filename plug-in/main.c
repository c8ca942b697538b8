/* The plug-in: tells GIMP its procedures. */
#include "batch/batch-procedure.h"
#include "exr/open-passes-procedure.h"
#include "gallery-procedure.h"
#include "module-loader.h"
#include "settings/saved-settings.h"

#include <glib/gi18n-lib.h>

G_DECLARE_FINAL_TYPE (Inkfacet, inkfacet, INK, FACET, GimpPlugIn)

struct _Inkfacet
{
  GimpPlugIn parent;
};

G_DEFINE_TYPE (Inkfacet, inkfacet, GIMP_TYPE_PLUG_IN)

/* Asked at every start. GIMP caches the answer to query_procedures until the executable changes,
 * but the arguments come from the module. */
static GList *
init_procedures (GimpPlugIn *plug_in)
{
  GList *names = NULL;

  ink_module_load ();
  for (const InkEntry *entry = ink_catalogue (); entry->name; entry++)
    names = g_list_append (names, g_strconcat (INK_PROCEDURE_PREFIX, entry->name, NULL));
  if (names)
    names = g_list_append (g_list_append (names, g_strdup (INK_GALLERY)), g_strdup (INK_BATCH));
  else
    g_printerr (
        _ ("Inkfacet: GEGL has no inkfacet-ops of the plug-in's version. Install both again.\n"));
#ifdef INKFACET_HAS_OPENEXR
  names = g_list_append (names, g_strdup (INK_OPEN_PASSES));
#endif
  return names;
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const char *name)
{
  ink_module_load ();

  if (g_str_equal (name, INK_GALLERY))
    return ink_gallery_procedure_new (plug_in);

  const InkEntry *entry = ink_catalogue_find (name + strlen (INK_PROCEDURE_PREFIX));
  ink_saved_settings_migrate (name, entry);
  if (g_str_equal (name, INK_BATCH))
    return ink_batch_procedure_new (plug_in);
#ifdef INKFACET_HAS_OPENEXR
  if (g_str_equal (name, INK_OPEN_PASSES))
    return ink_open_passes_procedure_new (plug_in);
#endif
  return entry ? ink_procedure_new (plug_in, name, entry) : NULL;
}

static void
inkfacet_class_init (InkfacetClass *klass)
{
  GimpPlugInClass *plug_in_class = GIMP_PLUG_IN_CLASS (klass);

  plug_in_class->init_procedures = init_procedures;
  plug_in_class->create_procedure = create_procedure;
}

static void
inkfacet_init (Inkfacet *plug_in)
{
}

/* libgimp starts babl before it calls us. */
__attribute__ ((constructor)) static void
before_libgimp (void)
{
  /* It would try out its lookup tables at the first 8-bit conversion, for half a second and 370 MB,
   * which a process this short never wins back. */
  g_setenv ("BABL_LUT", "0", FALSE);
}

GIMP_MAIN (inkfacet_get_type ())
