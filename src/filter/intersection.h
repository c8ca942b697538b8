#pragma once

#include "filter.h"
#include "style.h"

typedef struct
{
  InkStyle style;
  float distance, softness;
} InkIntersectionParams;

/* Its side inputs are the surface's depth and the scene's. */
extern const InkFilter ink_intersection;
