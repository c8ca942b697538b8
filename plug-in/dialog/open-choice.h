#pragma once

#include <gio/gio.h>

/* Asks for an OpenEXR file, starting from `*file`, which may be NULL. FALSE if the user cancels. */
gboolean ink_choose_exr (GFile **file);
