#pragma once

#include "filter.h"
#include "passes/pass-strokes.h"
#include "style.h"

typedef struct
{
  InkStyle style;
  InkJoiningSettings lines;
  float distance_fade, tolerance;
} InkOutlineParams;

/* It reads the depth, normal and ID passes, or its input as one. */
extern const InkFilter ink_outline;
