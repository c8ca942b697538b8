#pragma once

#include "filter.h"
#include "style.h"

typedef struct
{
  InkStyle style;
  float sigma;
  gboolean automatic;
  float detail, low, high, tolerance;
} InkCannyParams;

enum
{
  INK_CANNY_RIDGES,
  INK_CANNY_LINES
};

extern const InkFilter ink_canny;
