/* A picture without its texture, but with its edges. */
#pragma once

#include "working-copy.h"

/* The result reaches one past the tile. */
InkPixels ink_soften (InkJob *job, const InkSource *source, int smoothing, InkRect tile,
                      InkScratch *scratch);
int ink_soften_halo (int smoothing);

typedef struct
{
  /* Of the copy that is softened, whose pixels `smoothing` counts. */
  float scale;
  int smoothing;
} InkSoftenedSettings;

INK_DECLARE_ANALYSIS (softened, InkReduced, InkSoftenedSettings)

/* As ink_soften(), from the copy. The alpha is the input's own. */
InkPixels ink_softened_read (const InkRun *run, InkSoftenedSettings settings, InkRect tile,
                             InkScratch *scratch);
