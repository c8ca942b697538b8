/* Renders that have a file for each pass: "Image0001.exr", "Depth0001.exr", "Normal0001.exr". */
#pragma once

#include "catalogue.h"

#include <gio/gio.h>

/* The GFiles beside a picture that hold its passes for a filter. None if it is itself a pass. */
GPtrArray *ink_sequence_passes (const InkEntry *entry, const char *path);
/* Whether a file is a pass of some picture beside it. */
gboolean ink_sequence_has_picture (const InkEntry *entry, const char *path);
