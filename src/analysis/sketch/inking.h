/* A sketch's ink: which of a photo's cues are drawn, as filled shapes. */
#pragma once

#include "emphasis.h"
#include "figure.h"
#include "shapes.h"

typedef struct
{
  InkPhotoCueSettings cues;
  float detail, blacks, outlines, texture;
  /* Of all strokes, as a factor; and how much their width varies. */
  float weight, pressure;
  float close_gaps, mask_strength, strands;
  /* Of a stencil, in pixels. */
  float bridge_width;
  /* A colouring page. */
  gboolean closed_only;
  /* Middling garments and scenery are hatched, and so is dark skin. */
  gboolean hatches, ignores_figure;
} InkInkingSettings;

typedef struct
{
  InkCurves loops;
  InkCoverage coverage;
  /* For each cell of the canvas, a bit for each InkPlateKind that has ink there or close by. */
  guint8 *plates;
  /* The canvas's size, without cells; and how many pixels a cell is wide. */
  InkGrid canvas;
  float scale;
} InkInking;

INK_DECLARE_ANALYSIS (inking, InkInking, InkInkingSettings)

static inline InkFigureSettings
ink_figure_settings (const InkInkingSettings *settings)
{
  return (InkFigureSettings){ settings->cues, settings->closed_only, settings->ignores_figure };
}
