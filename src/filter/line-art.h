#pragma once

#include "filter.h"
#include "style.h"

typedef enum
{
  INK_MODE_CONTOURS,
  INK_MODE_CENTERLINE,
} InkLineArtMode;

typedef struct
{
  InkStyle style;
  InkLineArtMode mode;
  float detail, scale, min_length, close_gaps;
  gboolean closed_only, follow_scale;
  float smoothness, taper, pressure, tolerance;
} InkLineArtParams;

enum
{
  INK_LINE_ART_SURVEY,
  INK_LINE_ART_LINES,
  INK_LINE_ART_PEN
};

extern const InkFilter ink_line_art;
