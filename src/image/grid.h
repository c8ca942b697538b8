/* One number for each pixel of a whole working copy, whose size is bounded. Once the job has
 * stopped, a grid may have no cells, and nothing here touches any. */
#pragma once

#include "polyline.h"

typedef struct
{
  float *at;
  int width, height;
} InkGrid;

/* Zeroed. */
InkGrid ink_grid_new (InkJob *job, int width, int height);
/* Not zeroed, for a caller that writes every cell. */
InkGrid ink_grid_to_fill (InkJob *job, int width, int height);
InkGrid ink_grid_copy (InkJob *job, const InkGrid *grid);
void ink_grid_clear (InkGrid *grid);

static inline InkGrid
ink_grid_like (InkJob *job, const InkGrid *grid)
{
  return ink_grid_new (job, grid->width, grid->height);
}

static inline gsize
ink_grid_cells (InkJob *job, const InkGrid *grid)
{
  return ink_job_stopped (job) || !grid->at ? 0 : (gsize)grid->width * grid->height;
}

#define INK_EACH_CELL(i, job, grid)                                                                \
  for (gsize i = 0, i##_end = ink_grid_cells (job, grid); i < i##_end; i++)

/* For a task of ink_job_for_each() that has one row to do. */
#define INK_EACH_CELL_OF_ROW(i, grid, y)                                                           \
  for (gsize i = (gsize)(y) * (grid)->width, i##_end = i + (grid)->width; i < i##_end; i++)

static inline float *
ink_grid_row (const InkGrid *grid, int y)
{
  return grid->at + (gsize)y * grid->width;
}

static inline InkVec
ink_grid_middle (const InkGrid *grid, gsize index)
{
  /* A wider division takes several times as long. */
  guint32 row = (guint32)index / grid->width, column = (guint32)index % grid->width;

  return (InkVec){ (float)column + 0.5f, (float)row + 0.5f };
}

static inline InkVec
ink_box_middle (InkRect box)
{
  return (InkVec){ (float)box.x + (float)box.width / 2, (float)box.y + (float)box.height / 2 };
}

/* The cell that a place lies in, or the nearest one. */
static inline gsize
ink_grid_index (const InkGrid *grid, InkVec at)
{
  return (gsize)CLAMP ((int)at.y, 0, grid->height - 1) * grid->width
         + CLAMP ((int)at.x, 0, grid->width - 1);
}

/* Between the cells' middles. The border repeats. */
static inline float
ink_grid_sample (const InkGrid *grid, InkVec at)
{
  float x = MIN (MAX (at.x - 0.5f, 0.0f), (float)(grid->width - 1)),
        y = MIN (MAX (at.y - 0.5f, 0.0f), (float)(grid->height - 1));
  int column = (int)x, row = (int)y, next = column + 1 < grid->width;
  const float *upper = ink_grid_row (grid, row) + column,
              *lower = upper + (row + 1 < grid->height ? grid->width : 0);
  float u = x - (float)column, above = upper[0] + u * (upper[next] - upper[0]),
        below = lower[0] + u * (lower[next] - lower[0]);

  return above + (y - (float)row) * (below - above);
}

/* 0 at `from` and 1 at `to`, which may be the lower one. */
static inline float
ink_ramp (float value, float from, float to)
{
  float share = (value - from) / (to - from);

  return CLAMP (share, 0.0f, 1.0f);
}

/* A copy of a rectangle that meets the grid. The border repeats. */
InkPlane ink_grid_read (const InkGrid *grid, InkRect rect, InkScratch *scratch);
void ink_grid_write (const InkGrid *grid, const InkPlane *plane);

/* For g_free(): 1 for each cell that is above 0, and 0 for the others. */
guint8 *ink_grid_signs (InkJob *job, const InkGrid *grid);

/* Of the cells of a mask that are above a half. Without any, both are 0. */
typedef struct
{
  InkRect box;
  float area;
} InkExtent;

InkExtent ink_grid_extent (InkJob *job, const InkGrid *mask);

/* Raises the cells to how far each lies inside a segment with round ends, and up to `rim` outside.
 */
void ink_grid_stamp (const InkGrid *grid, InkVec from, InkVec to, float radius, float rim);

InkGrid ink_grid_blur (InkJob *job, const InkGrid *grid, float sigma);
/* Smooths a grid in place, by the domain transform of Gastal and Oliveira: about `sigma` far, but a
 * cell counts as `1 + hindrance` cells of the way. */
void ink_grid_level (InkJob *job, const InkGrid *grid, const InkGrid *hindrance, float sigma);
/* The length of the gradient. */
InkGrid ink_grid_slope (InkJob *job, const InkGrid *grid);
/* The largest and the smallest value within an octagon of that radius. */
InkGrid ink_grid_dilate (InkJob *job, const InkGrid *grid, int radius);
InkGrid ink_grid_erode (InkJob *job, const InkGrid *grid, int radius);
/* Smoothly, to twice the width and height. */
InkGrid ink_grid_double (InkJob *job, const InkGrid *grid);

/* As large as `like`, which is about twice as wide and high: what ink_grid_sample() gives. */
InkGrid ink_grid_enlarge (InkJob *job, const InkGrid *half, const InkGrid *like);

/* The value that has `share` of the weight below it, from a sample. `weights` may be NULL. */
float ink_grid_quantile (InkJob *job, const InkGrid *grid, const InkGrid *weights, float share);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkGrid, ink_grid_clear)
