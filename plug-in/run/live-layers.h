/* Layers whose pixels GIMP makes from something else: a text, and in 3.2 a path or a linked file.
 * One executable serves both versions, so nothing here is linked against 3.2. */
#pragma once

#include <libgimp/gimp.h>

gboolean ink_is_live (GimpDrawable *drawable);
/* Makes its pixels its own, as GIMP's Rasterize does. Any other drawable is left alone. */
gboolean ink_rasterize (GimpDrawable *drawable);
