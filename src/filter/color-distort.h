#pragma once

#include "filter.h"

typedef struct
{
  int levels;
  float reduction, stray_distance;
  int wave_size;
  float threshold;
  int seed;
  float lift;
  InkScaling scaling;
} InkColorDistortParams;

extern const InkFilter ink_color_distort;
