/* Finding our GEGL module. */
#pragma once

#include <libgimp/gimp.h>

/* The path of a file or folder that lies beside the executable. */
char *ink_installed_path (const char *name);

/* Starts GEGL. Where it does not find the module, loads the copy in the folder "private" beside
 * the executable: a Flatpak extension has no way to give GIMP itself a module. */
void ink_module_load (void);
/* Whether GIMP itself knows our operations. It can only be asked about some drawable. */
gboolean ink_gimp_has_module (GimpDrawable *any);
