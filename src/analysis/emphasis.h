/* Where the user wants more detail, or less: the detail mask. */
#pragma once

#include "analysis.h"
#include "grid.h"

/* The mask is reduced by the least whole factor that leaves so many. */
#define INK_EMPHASIS_PIXELS 1e6

typedef struct
{
  /* From 0 to 1. It has no cells if there is no mask. */
  InkGrid mask;
  float scale;
} InkEmphasis;

INK_DECLARE_ANALYSIS (emphasis, InkEmphasis, InkNoSettings)

/* What to add to a `detail` at a place in the picture. */
static inline float
ink_extra_detail (const InkEmphasis *emphasis, float strength, InkVec at)
{
  return emphasis->mask.at
             ? 0.5f * strength
                   * ink_grid_sample (&emphasis->mask, ink_times (at, 1 / emphasis->scale))
             : 0;
}
