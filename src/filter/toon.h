#pragma once

#include "filter.h"
#include "flat/flat-color.h"

/* With a palette, the picture becomes flat colour; without, it gets steps in HSV. */
typedef struct
{
  InkFlatColorSettings flat;
  int levels;
  float softness;
  /* What `follow-scale` has multiplied the lengths by. */
  float scale;
} InkToonParams;

extern const InkFilter ink_toon;
