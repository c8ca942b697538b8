/* All the strokes that a scan may hold, and how sure each part of them is. `detail` does not
 * change it, so more detail can only add strokes. Its pixels are those of a copy in which strokes
 * are a few pixels wide.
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
  /* How many of the picture's pixels one of the copy's is wide; at 0, that is found. */
  float scale;
  /* In stroke widths: how far apart the passes of one line may lie. */
  float overdraw;
  /* The desk, the ruling and spurs are left out, and small gaps are closed. */
  gboolean cleans;
  /* What was coloured in becomes its outline. */
  gboolean outlines_color;
} InkScanSettings;

typedef struct
{
  float scale;
  InkRect picture;
  InkLineMap *darkness;
  /* A weight is how many pixels deep in the ink it lies. */
  InkLineMap *skeleton;
  /* On the skeleton. */
  InkLineMap *merit;
  /* That of most of the ink, in pixels. */
  float stroke_width;
  /* Many of its lines are longer than a written word. */
  gboolean is_drawing;
} InkScan;

INK_DECLARE_ANALYSIS (scan, InkScan, InkScanSettings)

static inline float
ink_radius_at (const InkLineMap *skeleton, gssize pixel)
{
  return MAX ((float)skeleton->weight[pixel] - 0.25f, 0.8f);
}
