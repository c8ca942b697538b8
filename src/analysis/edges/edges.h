/* Canny's edges, in colour and alpha. */
#pragma once

#include "analysis.h"
#include "ridges.h"

typedef struct
{
  float sigma;
} InkRidgeSettings;

typedef struct
{
  InkRidgeSettings ridges;
  /* The thresholds follow `detail` and the picture, or are `low` and `high`. */
  gboolean automatic;
  float detail, low, high;
} InkEdgeSettings;

INK_DECLARE_ANALYSIS (ridges, InkRidges, InkRidgeSettings)
INK_DECLARE_ANALYSIS (edges, InkLineMap, InkEdgeSettings)
