#pragma once

#include "filter.h"

typedef struct
{
  float midpoint, steepness;
} InkSigmoidParams;

extern const InkFilter ink_sigmoid;
