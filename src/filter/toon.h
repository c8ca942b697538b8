#pragma once

#include "filter.h"

typedef struct
{
  int levels, smoothing;
  float softness;
} InkToonParams;

extern const InkFilter ink_toon;
