/* Drawings as GIMP paths and as SVG files. They are in the image's coordinates. */
#pragma once

#include "results.h"

/* Cuts a drawing to the selection, and puts it in a pen's order. Any thread may call it. */
gboolean ink_vectors_arrange (const InkScene *scene, GCancellable *cancellable, InkDrawing *drawing,
                              GError **error);

/* Takes the drawing from the drawable's coordinates to the image's, and cuts it to the selection.
 */
gboolean ink_vectors_place (const InkScene *scene, InkOutcome *outcome, GError **error);
GimpItem *ink_vectors_add_path (const InkRequest *request, const InkDrawing *drawing);
/* Writes an array of InkOutcome. The file is written whole, or stays as it was. */
gboolean ink_vectors_write_svg (const InkRequest *request, GArray *outcomes, GFile *file,
                                GError **error);
