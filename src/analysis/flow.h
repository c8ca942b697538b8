/* The direction of the edges and lines around each pixel of a working copy. */
#pragma once

#include "working-copy.h"

typedef struct
{
  InkWorkingSize size;
  /* The Gaussians that smooth the picture, and then its structure tensor. */
  float sigma, spread;
} InkFlowSettings;

/* Row after row, the unit vector across the edge. Its sign means nothing. */
INK_DECLARE_ANALYSIS (flow, InkVec, InkFlowSettings)
