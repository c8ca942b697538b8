/* Results that are amounts, not colours: layer masks and the selection. */
#pragma once

#include "results.h"

GimpItem *ink_add_mask (const InkOutcome *outcome);
/* What is found in any of an array of InkOutcome, within the selection that there was. */
gboolean ink_select_all_found (GimpImage *image, GArray *outcomes);

GeglBuffer *ink_copy_selection (GimpImage *image);
/* Selects `selection`, and by the least amount two corners of the drawable. GIMP shows a new filter
 * only the selection's box, but the whole layer once the file is reopened; this makes both alike.
 */
gboolean ink_stretch_selection (GeglBuffer *selection, GimpDrawable *drawable);

/* A mask's numbers are amounts, not light: this format reads and writes them as they are. */
const Babl *ink_amount_format (GeglBuffer *buffer);
