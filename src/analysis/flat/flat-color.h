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
  gboolean keeps_flat_art;
} InkFlatColorSettings;

typedef struct
{
  /* Its indices are the areas' labels. */
  InkPalette palette;
  /* The labels that get a layer, from the lowest up. */
  int order[INK_MAX_COLORS], layers;
  /* For each of those, a bit for each label that lies on it if they are stacked. */
  guint64 lying_on[INK_MAX_COLORS];
  InkLabels labels;
  InkAreas areas;
  InkAreaScan scan;
} InkFlatColor;

INK_DECLARE_ANALYSIS (flat_color, InkFlatColor, InkFlatColorSettings)

/* Of the copy whose pixels the labels are for. */
InkWorkingSize ink_flat_color_size (const InkFlatColorSettings *settings);
void ink_flat_color_free (gpointer flat);
