/* Filled shapes: from a field of numbers to smooth loops, and from loops to pixels. */
#pragma once

#include "curves.h"

/* Row after row. The shapes are where it is above 0. Each cell is `scale` pixels wide, and the last
 * ones may reach past the picture. */
typedef struct
{
  const float *at;
  int width, height;
  float scale;
  InkRect picture;
} InkShapeField;

typedef struct
{
  /* In cells: smaller shapes and holes are left out, and a curve strays by at most so much. */
  float min_area, min_hole, tolerance;
  int smoothing;
} InkShapeFinish;

/* Adds loops that run clockwise around the shapes, and the other way around their holes. */
void ink_shapes_trace (InkJob *job, const InkShapeField *field, InkShapeFinish finish,
                       InkCurves *loops);

/* Row after row, the share of each pixel that is covered, out of 255. For g_free(). */
typedef struct
{
  guint8 *at;
  int width;
} InkCoverage;

/* Of loops that run like that. */
InkCoverage ink_shapes_cover (InkJob *job, const InkCurves *loops, int width, int height);
InkPlane ink_coverage_read (const InkCoverage *coverage, InkRect tile, InkScratch *scratch);
