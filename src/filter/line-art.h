#pragma once

#include "filter.h"
#include "line-strokes.h"
#include "style.h"

typedef struct
{
  InkStyle style;
  InkLineSettings lines;
  float smoothness, taper, pressure, tolerance;
} InkLineArtParams;

extern const InkFilter ink_line_art;
