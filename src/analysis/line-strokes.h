/* The contours of a photo: first chosen as pixels, then linked into strokes. */
#pragma once

#include "contours/contours.h"
#include "stroke-pen.h"

typedef struct
{

  InkContourSettings contours;
  float detail, mask_strength, min_length;
  /* How far an end is carried on, and how much of that may be where the picture has no edge. */
  float close_gaps, max_bridge;
  gboolean closed_only;
  /* Lengths and widths count the map's pixels, not the picture's. */
  gboolean in_map_pixels;
} InkLineSettings;

typedef struct
{
  InkLineSettings lines;
  InkNib nib;
  float smoothness, taper, pressure;
  /* The strokes are moved onto the edges of the picture itself. */
  gboolean is_refined;
} InkLineStrokeSettings;

INK_DECLARE_ANALYSIS (lines, InkLineMap, InkLineSettings)
INK_DECLARE_ANALYSIS (line_strokes, InkStrokePen, InkLineStrokeSettings)
