/* Copying a drawable's pixels into this process. */
#pragma once

#include <libgimp/gimp.h>

/* Of the drawable's size and format, and placed as it lies from the viewpoint's corner. */
GeglBuffer *ink_blank_as_seen_from (GimpDrawable *drawable, GimpDrawable *viewpoint);
void ink_fill_from (GeglBuffer *blank, GimpDrawable *drawable);
GeglBuffer *ink_copy_as_seen_from (GimpDrawable *drawable, GimpDrawable *viewpoint);

/* The same numbers, but only one a pixel if the pass is grey and opaque, as depth is. */
GeglBuffer *ink_copy_pass_as_seen_from (GimpDrawable *pass, GimpDrawable *viewpoint);
