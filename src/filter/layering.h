/* Several pens on one tile, each over the ones before. */
#pragma once

#include "style.h"

typedef struct
{
  /* It has no data until a pen is added. */
  InkPlane coverage, tint[3];
  gboolean is_colored;
  /* As inks do. Else each pen hides those before it. */
  gboolean multiplies;
} InkLayering;

/* Unless it is coloured, all pens draw in the style's ink. */
InkLayering ink_layering_new (InkRect tile, gboolean is_colored, InkScratch *scratch);
/* Uses the plane up. */
void ink_layering_add (InkLayering *layering, InkPlane coverage, InkColor color);
void ink_layering_paint (const InkLayering *layering, const InkStyle *style, const InkRun *run,
                         InkScratch *scratch, float *out);
