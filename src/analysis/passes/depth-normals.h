/* Normals worked out from depth, for finding creases without a normal pass. */
#pragma once

#include "pass.h"

#define INK_DEPTH_NORMALS_HALO 16

/* `depth` reaches the halo past `rect`. NaN in the background, and where the pass is too coarse. */
InkPixels ink_normals_from_depth (const InkDepthPass *pass, const InkPlane *depth, InkRect rect,
                                  InkScratch *scratch);
