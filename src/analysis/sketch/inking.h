/* A sketch's ink: which of a photo's traits are drawn, as filled shapes. */
#pragma once

#include "emphasis.h"
#include "shapes.h"
#include "traits.h"

typedef struct
{
  InkTraitSettings traits;
  float detail, blacks, outlines, texture;
  /* Of all strokes, as a factor; and how much their width varies. */
  float weight, pressure;
  float close_gaps, mask_strength;
} InkInkingSettings;

typedef struct
{
  InkCurves loops;
  InkCoverage coverage;
} InkInking;

INK_DECLARE_ANALYSIS (inking, InkInking, InkInkingSettings)
