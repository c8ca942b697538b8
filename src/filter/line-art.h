#pragma once

#include "centerlines/centerlines.h"
#include "filter.h"
#include "style.h"

typedef enum
{
  INK_MODE_CONTOURS,
  INK_MODE_CENTERLINE,
} InkLineMode;

typedef struct
{
  InkStyle style;
  InkLineMode mode;
  InkLineSettings lines;
  InkScanOptions scan;
  float smoothness, taper, pressure, tolerance;
  gboolean is_refined;
} InkLineArtParams;

extern const InkFilter ink_line_art;
