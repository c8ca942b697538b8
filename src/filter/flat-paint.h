/* Flat colour as pixels, and as layers of shapes. */
#pragma once

#include "filter.h"
#include "flat/flat-color.h"

void ink_flat_list_analyses (const InkFlatColorSettings *settings, InkNeeds *needs);
/* With the input's alpha. At `softness` 0, every pixel has one of the palette's colours. */
void ink_flat_paint (const InkRun *run, const InkFlatColorSettings *settings, float softness,
                     InkRect tile, InkScratch *scratch, InkColor *out);
/* A layer for each colour, from the lightest up. */
void ink_flat_trace (const InkRun *run, const InkFlatColorSettings *settings, InkDrawing *drawing);
void ink_flat_list_plates (const InkPalette *palette, InkPlates *plates);
