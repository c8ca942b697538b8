/* Drawing lines of any width into a plane of coverage. */
#pragma once

#include "kernels.h"
#include "line-map.h"

#define INK_MAX_LINE_WIDTH 64

typedef struct
{
  float width;
  gboolean antialias;
} InkNib;

/* Draws a capsule whose position counts from the centre of pixel (x, y). */
void ink_pen_capsule (const InkPlane *coverage, int x, int y, InkCapsule capsule,
                      gboolean antialias);
/* Turns what was drawn without antialiasing into 0 and 1. */
void ink_pen_harden (const InkPlane *coverage);

/* Whether a line is exactly its map's pixels. */
static inline gboolean
ink_draws_bare_pixels (const InkNib *nib)
{
  return !nib->antialias && nib->width <= 1;
}

/* The coverage of a tile by a map's lines, at the nib's width. */
InkPlane ink_pen_draw_map (const InkLineMap *map, const InkNib *nib, InkRect tile,
                           InkScratch *scratch);
