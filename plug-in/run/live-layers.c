#include "live-layers.h"

#include <gmodule.h>

typedef gboolean (*RasterizableFunc) (GimpDrawable *drawable);

/* NULL if the drawable is of no kind that can be rasterized, as in GIMP 3.0. The function is not
 * called through the PDB, as a GimpProcedureConfig cannot hold its argument. */
static RasterizableFunc
function_for (GimpDrawable *drawable, const char *name)
{
  static GModule *program;
  GType rasterizable = g_type_from_name ("GimpRasterizable");
  gpointer function = NULL;

  if (!rasterizable || !g_type_is_a (G_OBJECT_TYPE (drawable), rasterizable))
    return NULL;
  program = program ? program : g_module_open (NULL, G_MODULE_BIND_LAZY);
  g_module_symbol (program, name, &function);
  return (RasterizableFunc)function;
}

gboolean
ink_is_live (GimpDrawable *drawable)
{
  RasterizableFunc is_rasterized = function_for (drawable, "gimp_rasterizable_is_rasterized");

  return is_rasterized ? !is_rasterized (drawable) : gimp_item_is_text_layer (GIMP_ITEM (drawable));
}

gboolean
ink_rasterize (GimpDrawable *drawable)
{
  RasterizableFunc rasterize = function_for (drawable, "gimp_rasterizable_rasterize");

  return !rasterize || !ink_is_live (drawable) || rasterize (drawable);
}
