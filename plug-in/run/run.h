#pragma once

#include "request.h"

/* Computes everything first, and only then changes the image, in one undo step. On failure the
 * image is as it was. `made` is the first new layer, mask or path, or NULL. Unless it is NULL,
 * `effort` gets what the first drawable's strokes take to plot, if there are any. */
gboolean ink_run (const InkRequest *request, GimpItem **made, const char **remark, char **effort,
                  GError **error);
