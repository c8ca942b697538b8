/* Colouring by the distance to an outline. */
#pragma once

#include "hull-filter.h"

/* How far from the outline the colour still changes. */
float ink_shading_reach (const InkHullParams *params);

/* Whether the picture stays as it is beyond that. */
static inline gboolean
ink_shading_is_only_near (const InkHullParams *params)
{
  return ink_shading_reach (params) > 0 && params->background[3] == 0;
}

/* Paints the rectangle of `distance`, which is negative inside and is used up. `out` holds the
 * picture on entry. */
void ink_shade (const InkHullParams *params, const InkPlane *distance, gboolean picture_is_opaque,
                float *out);
