/* A sketch's ink: which of a photo's traits are drawn, as filled shapes. */
#pragma once

#include "curves.h"
#include "emphasis.h"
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
  /* A byte for each pixel of the picture. */
  guint8 *coverage;
  int width;
} InkInking;

INK_DECLARE_ANALYSIS (inking, InkInking, InkInkingSettings)

InkPlane ink_inking_draw (const InkInking *inking, InkRect tile, InkScratch *scratch);
