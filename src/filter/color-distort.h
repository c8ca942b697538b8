#pragma once

#include "filter.h"

typedef struct
{
  int levels;
  float reduction, amount;
  int size;
  float threshold;
  int seed;
} InkColorDistortParams;

extern const InkFilter ink_color_distort;
