/* Finding our GEGL module. */
#pragma once

#include <glib.h>

/* Starts GEGL. Where it does not find the module, loads the copy in the folder "private" beside
 * the executable: a Flatpak extension has no way to give GIMP itself a module. */
void ink_module_load (void);
/* If so, GIMP itself does not know our operations. */
gboolean ink_module_is_private (void);
