#pragma once

#include "shading/penwork.h"
#include "style.h"

typedef struct
{
  /* Its ink is the first pen's. */
  InkStyle style;
  InkPenworkSettings work;
} InkPenShadingParams;

extern const InkFilter ink_pen_shading;
