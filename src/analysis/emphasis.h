/* Where there is to be more detail, or less: the user's mask, a face's features, a calm background.
 */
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
  /* What the subject and the faces add to a `detail`. It has no cells if they add nothing. */
  InkGrid bias;
  float bias_scale;
} InkEmphasis;

INK_DECLARE_ANALYSIS (emphasis, InkEmphasis, InkNoSettings)

static inline gboolean
ink_emphasis_is_even (const InkEmphasis *emphasis)
{
  return !emphasis->mask.at && !emphasis->bias.at;
}

static inline float
ink_bias_at (const InkEmphasis *emphasis, InkVec at)
{
  return emphasis->bias.at
             ? ink_grid_sample (&emphasis->bias, ink_times (at, 1 / emphasis->bias_scale))
             : 0;
}

/* What to add to a `detail` at a place in the picture. */
static inline float
ink_extra_detail (const InkEmphasis *emphasis, float strength, InkVec at)
{
  return ink_bias_at (emphasis, at)
         + (emphasis->mask.at
                ? 0.5f * strength
                      * ink_grid_sample (&emphasis->mask, ink_times (at, 1 / emphasis->scale))
                : 0);
}
