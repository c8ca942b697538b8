/* How watercolour lies on flat colour's areas. Lengths are the labels' cells. */
#pragma once

#include "flat-color.h"

typedef struct
{
  InkFlatColorSettings flat;
  int seed;
} InkWashSettings;

enum
{
  /* The tone of the areas around. */
  INK_NEARBY_TONE,
  /* About 1 on a border. */
  INK_BORDER,
  /* How much more pigment lies here than elsewhere. */
  INK_DEPOSIT,
  /* From 0 to 1. */
  INK_ON_SKIN,
};

typedef struct
{
  /* What the photo's colour has beyond its area's; and the channels above. */
  InkReduced *flow, *pigment;
  float paper;
} InkWashes;

INK_DECLARE_ANALYSIS (washes, InkWashes, InkWashSettings)

static inline float
ink_wash_tone (InkColor color)
{
  return 0.3f * color[0] + 0.55f * color[1] + 0.15f * color[2];
}
