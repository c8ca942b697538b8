#pragma once

#include "filter.h"

typedef struct
{
  int levels;
  float reduction, stray_distance;
  float wave_size;
  float threshold;
  int seed;
  float lift;
} InkColorDistortParams;

extern const InkFilter ink_color_distort;
