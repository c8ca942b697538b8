/* The direction of the edges and lines around each pixel of a working copy. */
#pragma once

#include "grid.h"
#include "working-copy.h"

typedef struct
{
  InkWorkingSize size;
  /* The Gaussians that smooth the picture, and then its structure tensor. */
  float sigma, spread;
  /* Faint edges count nearly as much as strong ones. Where there is none, lines rise to the right.
   */
  gboolean is_for_strokes;
} InkFlowSettings;

/* Row after row, the unit vector across the edge. Its sign means nothing. */
INK_DECLARE_ANALYSIS (flow, InkVec, InkFlowSettings)

/* A Gaussian of up to 10 cells along the lines, of a grid of the working copy's size. */
InkGrid ink_flow_smooth (InkJob *job, const InkVec *across, const InkGrid *grid, float sigma);
