/* Drawing lines of any width into a plane of coverage. */
#pragma once

#include "kernels.h"
#include "line-map.h"
#include "style.h"

#define INK_MOST_LINE_WIDTH 64

/* Draws a capsule whose position counts from the centre of pixel (x, y). */
void ink_pen_capsule (const InkPlane *coverage, int x, int y, InkCapsule capsule,
                      gboolean antialias);
/* Turns what was drawn without antialiasing into 0 and 1. */
void ink_pen_harden (const InkPlane *coverage);

/* Whether a line is exactly its map's pixels. */
static inline gboolean
ink_draws_bare_pixels (const InkStyle *style)
{
  return !style->antialias && style->width <= 1;
}

/* The coverage of a tile by a map's lines, at the style's width. */
InkPlane ink_pen_draw_map (const InkLineMap *map, const InkStyle *style, InkRect tile,
                           InkScratch *scratch);
