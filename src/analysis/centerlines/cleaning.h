/* What is done to a scan's darkness before its ink is thinned. */
#pragma once

#include "line-map.h"
#include "source.h"

typedef struct
{
  /* In pixels: of the finest strokes that the drawing has many of, of its main ones, and of the
   * broadest. */
  float finest, main, broadest;
  /* The ink has relief that is finer than its strokes. */
  gboolean is_grainy;
} InkStrokeWidths;

InkStrokeWidths ink_measure_strokes (InkJob *job, const InkLineMap *darkness);
void ink_smooth_grain (InkJob *job, InkLineMap *darkness, float sigma);
/* Smooths the strokes that are much broader than the finest. */
void ink_calm_broad_strokes (InkJob *job, InkLineMap *darkness, float width);

/* Returns whether there was any. `ink` is the darkness's mask. */
gboolean ink_erase_ruling (InkJob *job, InkLineMap *darkness, const InkLineMap *ink);

/* The mask without faint marks, for ink_merge_passes(). What hangs together over a greater length
 * than `word` is a drawn line, and not writing. A drawing has a third of its ink in those. */
InkLineMap *ink_find_firm_ink (InkJob *job, const InkLineMap *darkness, const InkLineMap *mask,
                               float word, gboolean *is_drawing);
/* Inks the cracks in strokes, and the slivers between the passes of a line that was drawn over. */
void ink_merge_passes (InkJob *job, InkLineMap *darkness, InkLineMap *mask, InkLineMap *firm,
                       float width, float widest);

/* Replaces each patch of colour by its outline, and returns whether there was any. `stroke_width`
 * is the finest strokes', in the picture's pixels. */
gboolean ink_outline_colored_in (InkJob *job, const InkSource *picture, InkLineMap *darkness,
                                 float stroke_width);
