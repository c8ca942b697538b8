#pragma once

#include <libgimp/gimp.h>

/* A float image with a layer for each pass of some GFiles. The colour pass is on top, and alone
 * visible. With `is_named_by_file`, a pass that has no name of its own takes its file's. */
GimpImage *ink_exr_import (GPtrArray *files, gboolean is_named_by_file, GError **error);
