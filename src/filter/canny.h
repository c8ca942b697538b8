#pragma once

#include "edges/edges.h"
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
  InkEdgeSettings edges;
  float tolerance;
  InkCannyView view;
} InkCannyParams;

extern const InkFilter ink_canny;
