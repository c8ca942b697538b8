/* The lines of a photo or a scan: first chosen as pixels, then linked into strokes. */
#pragma once

#include "contours/contours.h"
#include "stroke-pen.h"

typedef enum
{
  INK_MODE_CONTOURS,
  INK_MODE_CENTERLINE,
} InkLineMode;

typedef struct
{
  InkLineMode mode;
  InkContourSettings contours;
  float detail, min_length, close_gaps;
  gboolean closed_only;
  /* Lengths and widths count the map's pixels, not the picture's. */
  gboolean follow_scale;
} InkLineSettings;

typedef struct
{
  InkLineSettings lines;
  InkNib nib;
  float smoothness, taper, pressure;
} InkLineStrokeSettings;

INK_DECLARE_ANALYSIS (lines, InkLineMap, InkLineSettings)
INK_DECLARE_ANALYSIS (line_strokes, InkStrokePen, InkLineStrokeSettings)
