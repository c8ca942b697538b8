/* Facets as pixels, and as vectors. */
#pragma once

#include "facets.h"
#include "low-poly.h"

/* With no fill and no wire there would be nothing to see. */
static inline float
ink_wire_width (const InkLowPolyParams *params)
{
  return ink_scaling_factor (params->scaling)
         * (params->fill == INK_FILL_NONE && params->wire_width == 0 ? 1 : params->wire_width);
}

void ink_facets_paint (const InkFacets *facets, const InkLowPolyParams *params, InkRect tile,
                       float *out);
void ink_facets_trace (InkJob *job, const InkFacets *facets, const InkLowPolyParams *params,
                       InkDrawing *drawing);
