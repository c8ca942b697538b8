#pragma once

#include <libgimp/gimp.h>

/* A float image with a layer for each pass. The colour pass is on top, and alone visible. */
GimpImage *ink_exr_import (GFile *file, GError **error);
