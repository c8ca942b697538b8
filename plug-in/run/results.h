/* Putting what was computed into the image. */
#pragma once

#include "graph.h"

typedef struct
{
  GimpDrawable *drawable;
  gboolean needs_alpha;
  /* The pixels have the layer's mask in their alpha. */
  gboolean is_masked;
  /* In the drawable's coordinates. NULL for paths, and where GIMP runs the operation itself. */
  GeglBuffer *pixels;
  /* In its place for the result `layers`: a GeglBuffer for each plate. */
  InkPlates plates;
  GPtrArray *plate_pixels;
  InkDrawing drawing;
  /* What the filter drew, if it may draw outside the drawable. */
  GeglRectangle inked;
} InkOutcome;

void ink_outcome_clear (gpointer outcome);

/* The format in which a result's pixels are kept. */
const Babl *ink_result_format (InkResult result, InkGraph *graph);

/* Applies an array of InkOutcome as one undo step. */
gboolean ink_results_apply (const InkRequest *request, GArray *outcomes, GimpItem **made,
                            GError **error);
