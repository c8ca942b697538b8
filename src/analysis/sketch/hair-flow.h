/* Which way hair runs. */
#pragma once

#include "grid.h"
#include "tensor.h"

/* At half the size: the cosine and the sine of twice the hair's angle, times how plain that is. */
typedef struct
{
  InkGrid way[2];
} InkHairFlow;

static inline void
ink_hair_flow_clear (InkHairFlow *flow)
{
  ink_grid_clear (&flow->way[0]);
  ink_grid_clear (&flow->way[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkHairFlow, ink_hair_flow_clear)

/* Of the two opposite ways, the one that agrees with `guess`. `at` is in cells of the cues. */
static inline InkVec
ink_hair_flow_at (const InkHairFlow *flow, InkVec at, InkVec guess)
{
  InkVec way = ink_half_angle (ink_grid_sample (&flow->way[0], ink_times (at, 0.5f)),
                               ink_grid_sample (&flow->way[1], ink_times (at, 0.5f)));

  return ink_times (way, ink_dot (way, guess) < 0 ? -1 : 1);
}
