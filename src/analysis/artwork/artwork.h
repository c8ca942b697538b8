/* Flat art, such as a logo or lettering, as the areas that it was drawn with. */
#pragma once

#include "flat/flat-color.h"

typedef struct
{
  InkPaletteSettings palette;
  /* In pixels. */
  float tolerance, bridge_width;
  gboolean omit_background;
} InkArtworkSettings;

typedef struct
{
  /* Its order begins with the outermost colour. It has no labels. */
  InkFlatColor flat;
  gboolean is_photo;
} InkArtwork;

INK_DECLARE_ANALYSIS (artwork, InkArtwork, InkArtworkSettings)

/* A photo has none. */
InkPalette ink_flat_art_colors (InkJob *job, const InkSource *picture);
/* If the picture is flat art of no more than so many colours, it fills the palette and the areas,
 * and labels of the size that `flat` gives them. */
gboolean ink_trace_if_flat (InkJob *job, const InkSource *picture, int colors, InkFlatColor *flat);
