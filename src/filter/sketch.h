#pragma once

#include "sketch/inking.h"
#include "style.h"

typedef struct
{
  InkStyle style;
  InkInkingSettings inking;
  float shading;
} InkSketchParams;

extern const InkFilter ink_sketch;
