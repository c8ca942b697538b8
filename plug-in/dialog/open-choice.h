#pragma once

#include <gio/gio.h>

/* Adds the chosen GFiles. FALSE on a cancel. `last` may be NULL. */
gboolean ink_choose_exr (GFile *last, GPtrArray *files);
