/* Facets as pixels, and as vectors. */
#pragma once

#include "low-poly.h"
#include "mesh/facets.h"

/* With no fill and no wire there would be nothing to see. */
static inline float
ink_wire_width (const InkLowPolyParams *params)
{
  return params->fill == INK_FILL_NONE && params->wire_width == 0 ? params->scale
                                                                  : params->wire_width;
}

void ink_facets_paint (const InkFacets *facets, const InkLowPolyParams *params, InkRect tile,
                       float *out);
void ink_facets_trace (InkJob *job, const InkFacets *facets, const InkLowPolyParams *params,
                       InkDrawing *drawing);
