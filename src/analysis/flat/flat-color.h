/* A picture as smooth areas of a few flat colours. Its lengths follow the picture's size.
 *
 * The constants of this folder were chosen by eye, on the sheet of tests/bench/looks.py. */
#pragma once

#include "areas.h"
#include "exposure.h"
#include "palette.h"
#include "working-copy.h"

typedef struct
{
  InkPaletteSettings palette;
  int smoothing;
  float lift, mask_strength;
} InkFlatColorSettings;

typedef struct
{
  /* Its indices are the areas' labels. */
  InkPalette palette;
  InkLabels labels;
  InkAreas areas;
  InkAreaScan scan;
} InkFlatColor;

INK_DECLARE_ANALYSIS (flat_color, InkFlatColor, InkFlatColorSettings)

/* Of the copy whose pixels the labels are for. */
InkWorkingSize ink_flat_color_size (const InkFlatColorSettings *settings);
