/* One pen's work. Lengths are widths of that pen.
 *
 * The tone test in tests/ops/test_pen_shading.py checks each method's constants. */
#pragma once

#include "separation.h"

/* A smaller share is left as clean paper. */
#define INK_LEAST_COVERAGE 0.04f

typedef struct
{
  InkJob *job;
  const InkSeparation *separation;
  int pen;
  guint32 seed;
  InkVec size;
  /* Cells of the separation in a pen's width. */
  float cells;
  /* Above 0 on the outlines; as large as the separation. */
  const InkGrid *walls;
  /* Or NULL. */
  const InkFaces *faces;
  /* Of the darkest pen's first hatching, anticlockwise, in radians. */
  float angle;
  /* How wide a stipple is. */
  float dot;
} InkSheet;

/* Each adds lines whose points are a few widths apart, but for a tour's. A dot has one point. */
void ink_sheet_hatch (const InkSheet *sheet, InkPolylines *lines);
void ink_sheet_flow (const InkSheet *sheet, InkPolylines *lines);
void ink_sheet_stipple (const InkSheet *sheet, InkPolylines *lines);
void ink_sheet_tour (const InkSheet *sheet, InkPolylines *lines);
/* How many stipples of the pen's own width it would take. */
float ink_sheet_count_dots (const InkSheet *sheet);
/* Where a tour's move would cross the bare skin of a face, adds the points of a way around. */
void ink_sheet_detour (const InkSheet *sheet, InkVec from, InkVec to, InkVecs *points);

/* 0 off the sheet. */
static inline float
ink_sheet_coverage (const InkSheet *sheet, InkVec at)
{
  float share =
      at.x >= 0 && at.y >= 0 && at.x <= sheet->size.x && at.y <= sheet->size.y
          ? ink_grid_sample (&sheet->separation->coverage[sheet->pen], ink_times (at, sheet->cells))
          : 0;

  return share > INK_LEAST_COVERAGE ? share : 0;
}

static inline gboolean
ink_sheet_has_wall (const InkSheet *sheet, InkVec at)
{
  return sheet->walls->at[ink_grid_index (sheet->walls, ink_times (at, sheet->cells))] > 0;
}
