/* Making room for a result that leaves its layer. */
#pragma once

#include "results.h"

/* The canvas, and all the results too if the request asks for that. In the image's coordinates. */
GeglRectangle ink_growth_canvas (const InkRequest *request, GArray *outcomes);
/* Resizes the canvas to that, and moves the drawings with it. */
gboolean ink_grow_canvas (const InkRequest *request, GArray *outcomes);
/* Resizes a layer that lies where the outcome's drawable does to the outcome's area, and moves the
 * outcome's pixels with it. */
gboolean ink_grow_layer (GimpDrawable *layer, InkOutcome *outcome);
