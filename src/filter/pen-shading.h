#pragma once

#include "shading/penwork.h"
#include "style.h"

typedef struct
{
  /* Its ink is the first pen's. */
  InkStyle style;
  InkPenworkSettings work;
  InkColor colors[INK_MAX_PENS];
} InkPenShadingParams;

extern const InkFilter ink_pen_shading;
