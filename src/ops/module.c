/* The entry points that GEGL looks for. */
#include "operation.h"
#include "operations.h"
#include "texts.h"

#include <gegl-plugin.h>
#include <gmodule.h>

G_MODULE_EXPORT const char *g_module_check_init (GModule *module);
G_MODULE_EXPORT const GeglModuleInfo *gegl_module_query (GTypeModule *module);
G_MODULE_EXPORT gboolean gegl_module_register (GTypeModule *module);

/* The types are static, so their code must stay loaded. */
const char *
g_module_check_init (GModule *module)
{
  g_module_make_resident (module);
  return NULL;
}

G_MODULE_EXPORT const GeglModuleInfo *
gegl_module_query (GTypeModule *module)
{
  static const GeglModuleInfo info = { GEGL_MODULE_ABI_VERSION };

  return &info;
}

G_MODULE_EXPORT gboolean
gegl_module_register (GTypeModule *module)
{
  g_autofree char *copied = ink_copied_texts_folder ();

  /* Where there is neither, the plug-in has bound the catalogues beside itself. */
  if (!ink_bind_texts (INKFACET_LOCALEDIR))
    ink_bind_texts (copied);
  for (const InkEntry *entry = ink_operations (); entry->name; entry++)
    ink_operation_register (entry);
  if (!g_object_get_data (G_OBJECT (gegl_config ()), INK_CATALOGUE_KEY))
    g_object_set_data (G_OBJECT (gegl_config ()), INK_CATALOGUE_KEY, (gpointer)ink_operations ());
  return TRUE;
}
