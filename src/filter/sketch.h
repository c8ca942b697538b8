#pragma once

#include "sketch/inking.h"
#include "style.h"

typedef struct
{
  InkStyle style;
  InkInkingSettings inking;
  float shading;
  /* Another filter gives the tones. */
  gboolean is_over_tones;
} InkSketchParams;

extern const InkFilter ink_sketch;
