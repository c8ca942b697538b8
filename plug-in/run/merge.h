#pragma once

#include <libgimp/gimp.h>

/* Through the shadow buffer, so that GIMP applies the selection and keeps the old pixels. */
gboolean ink_merge_pixels (gpointer drawable, GeglBuffer *pixels);
