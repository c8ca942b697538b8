/* How strong a picture's edges are. */
#pragma once

#include "run/graph.h"

#define INK_HISTOGRAM_BINS 96

typedef struct
{
  /* Evenly over the square root of strengths from 0 to 1, as most edges are faint. */
  float count[INK_HISTOGRAM_BINS];
  /* The low and the high one, of a filter that has them. */
  float thresholds[2];
} InkHistogram;

/* From patches all over the scene. Changes the graph's settings, but none that an analysis reads.
 */
gboolean ink_histogram_measure (InkHistogram *histogram, InkHistogramKind kind, InkGraph *graph,
                                const InkScene *scene);
