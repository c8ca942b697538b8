/* A scan or a drawing as strokes along the middle of its ink, dots and solid areas. */
#pragma once

#include "line-strokes.h"
#include "scan.h"
#include "shapes.h"

#define INK_MAX_INKS 8

typedef enum
{
  INK_SOLIDS_LINES,
  INK_SOLIDS_OUTLINE,
  INK_SOLIDS_FILL,
} InkSolids;

typedef struct
{
  InkSolids solids;
  gboolean keep_width;
  int inks;
  float overdraw;
  gboolean cleans;
} InkScanOptions;

typedef struct
{
  InkLineStrokeSettings strokes;
  InkScanOptions options;
} InkCenterlineSettings;

typedef struct
{
  /* From the lightest ink to the darkest. A stroke of one point is a dot. The colours are only
   * found if more than one ink is asked for. */
  int inks;
  InkStrokePen *pens[INK_MAX_INKS];
  InkColor colors[INK_MAX_INKS];
  InkCurves solids;
  /* If there are solids, one of these draws them. */
  InkStrokePen *outlines;
  InkCoverage fill;
} InkCenterlines;

INK_DECLARE_ANALYSIS (centerlines, InkCenterlines, InkCenterlineSettings)
