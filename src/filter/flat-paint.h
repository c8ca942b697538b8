/* Flat colour as pixels, and as layers of shapes. */
#pragma once

#include "filter.h"
#include "flat/flat-color.h"

/* Up to this softness, borders are only antialiased. */
#define INK_CRISP 0.1f

typedef struct
{
  const InkFlatColor *flat;
  /* That of the photo which it was made from; the result then has the input's alpha. If NULL, the
   * result is opaque in the areas, and nowhere else. */
  const InkExposure *exposure;
  /* At 0, every pixel has one of the palette's colours. */
  float softness;
  /* Each layer goes on under those above it. */
  gboolean is_stacked;
} InkFlatLook;

void ink_flat_list_analyses (const InkFlatColorSettings *settings, InkNeeds *needs);
/* From those analyses. */
InkFlatLook ink_flat_look (const InkRun *run, const InkFlatColorSettings *settings, float softness);

void ink_flat_paint (const InkRun *run, InkFlatLook look, InkRect tile, InkScratch *scratch,
                     InkColor *out);
/* A layer for each colour. */
void ink_flat_trace (InkJob *job, InkFlatLook look, InkDrawing *drawing);
void ink_flat_list_plates (const InkFlatColor *flat, InkPlates *plates);
