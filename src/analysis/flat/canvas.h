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
  InkSight sight;
  /* The colours of skin, lips and teeth. Only `lab` is set. */
  InkPalette wishes;
} InkCanvas;

/* The middle of a cell, in the picture's pixels. */
static inline InkVec
ink_canvas_place (const InkCanvas *canvas, gsize cell)
{
  return ink_times (ink_grid_middle (&canvas->unit, cell), canvas->out->labels.scale);
}

/* Leaves in `simple` no texture, flowing shapes, and edges with nothing between their two sides. */
void ink_canvas_simplify (InkCanvas *canvas, const InkVec *across);
/* Gives each face a few tones of its own skin, lips and eyes of one colour, and light teeth. */
void ink_canvas_paint_faces (InkCanvas *canvas, int colors);
/* Evens the background out between its clear edges, so that it has no bands or blotches. */
void ink_canvas_calm_background (const InkCanvas *canvas);
void ink_canvas_choose_colors (const InkCanvas *canvas, const InkPaletteSettings *settings);
/* Sets the labels from `simple`, and moves the colours that are not fixed to suit them. */
void ink_canvas_label (InkCanvas *canvas);
