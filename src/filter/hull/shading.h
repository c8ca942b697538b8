/* Colouring by the distance to an outline. */
#pragma once

#include "hull-filter.h"

/* How far from the outline the colour still changes. */
float ink_shading_reach (const InkHullParams *params);

/* Paints the rectangle of `distance`, which is negative inside and is used up. `out` holds the
 * picture on entry. */
void ink_shade (const InkHullParams *params, const InkPlane *distance, gboolean picture_is_opaque,
                float *out);
