/* The entry points that GEGL looks for. */
#include "operations.h"

#include <gegl-plugin.h>
#include <gmodule.h>

G_MODULE_EXPORT const char *g_module_check_init (GModule *module);
G_MODULE_EXPORT const GeglModuleInfo *gegl_module_query (GTypeModule *module);
G_MODULE_EXPORT gboolean gegl_module_register (GTypeModule *module);

static const InkOperationInfo *const operations[] = {
  &ink_bilateral_operation, &ink_canny_operation,        &ink_color_distort_operation,
  &ink_comic_operation,     &ink_gradient_operation,     &ink_hatch_operation,
  &ink_hull_operation,      &ink_intersection_operation, &ink_line_art_operation,
  &ink_low_poly_operation,  &ink_outline_operation,      &ink_pass_edges_operation,
  &ink_sigmoid_operation,   &ink_sobel_operation,        &ink_toon_operation,
};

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
  /* In a moved installation, the plug-in has bound the catalogues beside itself. */
  if (g_file_test (INKFACET_LOCALEDIR, G_FILE_TEST_IS_DIR))
    bindtextdomain (GETTEXT_PACKAGE, INKFACET_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  for (gsize i = 0; i < G_N_ELEMENTS (operations); i++)
    ink_operation_register (operations[i]);
  return TRUE;
}
