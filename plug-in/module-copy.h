/* Giving GIMP the module that lies beside the plug-in, through GEGL's folder for the user. */
#pragma once

#include <libgimp/gimp.h>

typedef enum
{
  /* GIMP has this module, or would not look in that folder. */
  INK_COPY_NEEDLESS,
  INK_COPY_MISSING,
  /* It is left from another version. */
  INK_COPY_DIFFERS,
  INK_COPY_AWAITS_RESTART,
} InkCopyState;

InkCopyState ink_module_copy_state (GimpDrawable *any);
char *ink_module_copy_path (void);
/* With its translations. */
gboolean ink_module_copy (GError **error);
