/* A picture's tones as the strokes of a few pens. */
#pragma once

#include "separation.h"
#include "stroke-pen.h"

typedef enum
{
  INK_METHOD_HATCH,
  INK_METHOD_FLOW,
  INK_METHOD_STIPPLE,
  INK_METHOD_ONE_LINE,
} InkShadingMethod;

typedef struct
{
  InkSeparationSettings separation;
  InkShadingMethod method;
  /* At 0 it follows the picture's size. */
  float pen_width;
  float detail;
  gboolean has_outlines;
  int seed;
  /* At 0 there is no limit. */
  int max_lifts;
  /* In degrees. */
  float angle;
} InkPenworkSettings;

typedef struct
{
  /* The outlines' pen, if there is one, comes after the others. */
  int pens;
  InkColor colors[INK_MAX_PENS + 1];
  /* In the picture's pixels. */
  InkPolylines lines[INK_MAX_PENS + 1];
  float pen_width;
  /* These draw the picture so many times as large, where thin strokes overlap as they would on
   * paper. */
  InkStrokePen *painters[INK_MAX_PENS + 1];
  int zoom;
} InkPenwork;

INK_DECLARE_ANALYSIS (penwork, InkPenwork, InkPenworkSettings)
