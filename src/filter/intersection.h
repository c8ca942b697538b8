#pragma once

#include "filter.h"
#include "style.h"

typedef struct
{
  InkStyle style;
  float distance, softness;
} InkIntersectionParams;

/* Its two depth passes take the first two places. */
#define INK_AUX_SURFACE 0
#define INK_AUX_SCENE 1

extern const InkFilter ink_intersection;
