#pragma once

#include "filter.h"
#include "style.h"

#define INK_MAX_HATCH_LAYERS 6

typedef enum
{
  INK_PATTERN_STROKES,
  INK_PATTERN_DITHER,
} InkHatchPattern;

/* The style's width is a stroke's where the next layer sets in, or a dot's. */
typedef struct
{
  InkStyle style;
  InkHatchPattern pattern;
  float spacing, angle;
  int layers;
  float waver, bend, lightest, coverage;
  int seed;
  float lift;
  /* What `follow-scale` has multiplied the lengths by. */
  float scale;
} InkHatchParams;

extern const InkFilter ink_hatch;
