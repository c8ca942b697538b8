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
  gboolean colors_are_given;
} InkCanvas;

/* From 0 to 1. Skin of any shade has about one hue, at 50°. */
static inline float
ink_skin_likeness (InkColor lab)
{
  float along = 0.64f * lab[1] + 0.77f * lab[2], off = fabsf (0.77f * lab[1] - 0.64f * lab[2]);

  return CLAMP (
             MIN (MIN ((along - 11) / 7, (58 - along) / 10), 2.2f - 3.5f * off / MAX (along, 1.0f)),
             0.0f, 1.0f)
         * CLAMP ((lab[0] - 15) / 10, 0.0f, 1.0f);
}

/* Leaves in `simple` no texture, flowing shapes, and edges with nothing between their two sides. */
void ink_canvas_simplify (InkCanvas *canvas, const InkVec *across);
void ink_canvas_choose_colors (const InkCanvas *canvas, const InkPaletteSettings *settings);
/* Sets the labels from `simple`, and moves the colours that are not given to suit them. */
void ink_canvas_label (InkCanvas *canvas);
