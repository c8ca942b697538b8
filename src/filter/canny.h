#pragma once

#include "filter.h"
#include "style.h"

typedef enum
{
  INK_CANNY_FINAL,
  INK_CANNY_SMOOTHED,
  INK_CANNY_GRADIENT,
  INK_CANNY_THINNED,
} InkCannyView;

typedef struct
{
  InkStyle style;
  float sigma;
  gboolean automatic;
  float detail, low, high, tolerance;
  InkCannyView view;
} InkCannyParams;

enum
{
  INK_CANNY_RIDGES,
  INK_CANNY_LINES
};

extern const InkFilter ink_canny;
