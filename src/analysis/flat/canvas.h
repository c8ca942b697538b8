/* The steps from a photo to labels. Lengths are cells of the working copy, and colours L*a*b*. */
#pragma once

#include "flat-color.h"
#include "grid.h"

/* In the fourth channel of a transparent cell, which makes it unlike any colour. */
#define INK_CLEAR 1000.0f

typedef struct
{
  InkJob *job;
  InkFlatColor *out;
  /* The photo, and its simplified copy. */
  InkColor *photo, *simple;
  /* What lengths are multiplied by: for the copy's size; and at each cell, for that, the smoothing
   * and the detail mask. */
  float scale;
  InkGrid unit;
  /* From 0 to 1. */
  InkGrid skin;
  gboolean colors_are_given;
} InkCanvas;

/* Leaves in `simple` no texture, flowing shapes, and edges with nothing between their two sides. */
void ink_canvas_simplify (InkCanvas *canvas, const InkVec *across);
void ink_canvas_choose_colors (const InkCanvas *canvas, const InkPaletteSettings *settings);
/* Sets the labels from `simple`, and moves the colours that are not given to suit them. */
void ink_canvas_label (InkCanvas *canvas);
