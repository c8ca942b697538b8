/* The boundaries that a person would draw. */
#pragma once

#include "analysis.h"
#include "edges/ridges.h"

typedef struct
{
  /* Of the copy that they are found in; at 0 it follows the picture's size. */
  float scale;
  /* Doubles a scale that follows the picture this many times. */
  float octaves;
} InkContourSettings;

typedef struct
{
  /* In place of a step's height, their strength is the odds that they are a boundary: about 1
   * where people begin to draw one, whatever the picture's contrast. */
  InkRidges *crests;
  /* How many pixels of the picture one of theirs is wide. */
  float scale;
} InkContours;

INK_DECLARE_ANALYSIS (contours, InkContours, InkContourSettings)

/* Their `scale`, before they are found. */
float ink_contours_scale (InkContourSettings settings, int width, int height);
