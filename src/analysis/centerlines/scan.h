/* All the strokes that a scan may hold, and how sure each part of them is. No setting changes it,
 * so more detail can only add strokes.
 *
 * tests/bench/scans.py checks this folder's constants. */
#pragma once

#include "analysis.h"
#include "darkness.h"

/* The merit of a stroke that is just sure enough at the middle `detail`. It grows as the contrast.
 */
#define INK_SURE_MERIT 50

typedef struct
{
  InkLineMap *darkness;
  /* A weight is how many pixels deep in the ink it lies. */
  InkLineMap *skeleton;
  /* On the skeleton. */
  InkLineMap *merit;
  /* That of most of the ink, in pixels. */
  float stroke_width;
} InkScan;

INK_DECLARE_ANALYSIS (scan, InkScan, InkNoSettings)

static inline float
ink_radius_at (const InkLineMap *skeleton, gssize pixel)
{
  return MAX ((float)skeleton->weight[pixel] - 0.25f, 0.8f);
}
