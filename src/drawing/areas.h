/* Areas that share their borders, as the countries of a map do. */
#pragma once

#include "curves.h"

/* The label of what belongs to no area, and of all that lies outside. */
#define INK_NO_AREA 255

/* Row after row. Each cell is `scale` pixels wide, and the last ones may reach past the picture. */
typedef struct
{
  guint8 *at;
  int width, height;
  float scale;
  InkRect picture;
} InkLabels;

/* The cells left of one, right, above and below. Past the rim, it is its own neighbour. */
static inline void
ink_cells_around (guint32 cell, int width, int height, guint32 around[4])
{
  guint32 row = (guint32)width, x = cell % row;

  around[0] = cell - (x > 0);
  around[1] = cell + (x + 1 < row);
  around[2] = cell >= row ? cell - row : cell;
  around[3] = cell + row < row * height ? cell + row : cell;
}

typedef struct
{
  /* As one walks along it. */
  guint8 left, right;
  /* The cell corners where it meets others. */
  guint32 start, end;
} InkBorder;

typedef struct
{
  InkCurves curves;
  /* One for each path. */
  INK_LIST (InkBorder) borders;
} InkAreas;

typedef struct
{
  /* How far the border lies from one cell's middle towards its neighbour's, from 0 to 1. */
  float (*place) (gsize cell, gsize neighbour, gconstpointer data);
  gconstpointer data;
  /* Borders are smoothed by so many passes. */
  int smoothing;
  /* Or, if this is set, they are drawn with straight sides and sharp corners. It says how far that
   * place may be off, in cells; and a curve strays by at most `tolerance` pixels. */
  float (*slack) (gsize cell, gsize neighbour, gconstpointer data);
  float tolerance;
} InkBorderFinish;

InkAreas ink_areas_trace (InkJob *job, const InkLabels *labels, InkBorderFinish finish);
void ink_areas_clear (InkAreas *areas);
/* Adds loops that run clockwise around the areas of some labels, and the other way around their
 * holes. `labels` has a bit for each. */
void ink_areas_add_loops (InkJob *job, const InkAreas *areas, guint64 labels, InkCurves *loops);
/* A step of tracing. There is one border for each line. */
void ink_areas_settle_junctions (InkJob *job, const InkLabels *labels, const InkBorder *borders,
                                 InkPolylines *lines);

typedef struct
{
  float x;
  guint8 before, after;
} InkAreaCrossing;

/* Where the borders cross a few lines in each row of pixels, from the left. */
typedef struct
{
  InkAreaCrossing *at;
  gsize *first;
} InkAreaScan;

InkAreaScan ink_areas_scan (InkJob *job, const InkAreas *areas, int height);
void ink_area_scan_clear (InkAreaScan *scan);
/* Writes a rectangle's pixels, row after row. `colors` has one for each label. Unless `is_smooth`,
 * a pixel is the colour of its middle. */
void ink_area_scan_paint (const InkAreaScan *scan, const InkColor *colors, gboolean is_smooth,
                          InkRect rect, InkScratch *scratch, InkColor *out);
