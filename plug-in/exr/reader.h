/* Reading every pass of an OpenEXR file. */
#pragma once

#include "passes.h"

/* An array of InkExrPass. `window` receives the display window. */
GPtrArray *ink_exr_read (const char *path, GeglRectangle *window, GError **error);
