/* Which samples of a grid lie in a triangle. Each belongs to exactly one triangle of a mesh.
 *
 * Sample (i, j) lies at ((i + ½) · across, (j + ½) · down). One on a side belongs to the
 * triangle to its right or below it.
 */
#pragma once

#include "predicates.h"

/* The first row whose samples lie at or below `y`. */
static inline int
ink_scan_row (int y, int down)
{
  return (2 * y + down - 1) / (2 * down);
}

/* Steps down an edge. `column` is the number of samples to its left in the current row. */
typedef struct
{
  gint64 column, rest, column_step, rest_step, divisor;
} InkEdgeScan;

static inline InkEdgeScan
ink_edge_scan (InkPoint top, InkPoint bottom, int row, int across, int down)
{
  gint64 dx = bottom.x - top.x, dy = MAX (bottom.y - top.y, 1), divisor = 2 * dy * across,
         step = 2 * dx * down;
  gint64 place = (2 * (gint64)top.x + across) * dy
                 + dx * ((2 * (gint64)row + 1) * down - 2 * (gint64)top.y) - 1;
  gint64 column = ink_floor_div (place, divisor), column_step = ink_floor_div (step, divisor);

  return (InkEdgeScan){ column, place - column * divisor, column_step, step - column_step * divisor,
                        divisor };
}

static inline int
ink_edge_scan_next (InkEdgeScan *scan)
{
  int column = (int)scan->column;
  gint64 carry = (scan->rest += scan->rest_step) >= scan->divisor;

  scan->rest -= scan->divisor & -carry;
  scan->column += scan->column_step + carry;
  return column;
}

typedef struct
{
  int row, top, middle, bottom;
  InkEdgeScan whole, upper, lower;
} InkTriangleScan;

/* Starts at `row`, which may lie above the triangle. Its samples are in rows [top, bottom). */
static inline InkTriangleScan
ink_triangle_scan (const InkPoint corner[3], int row, int across, int down)
{
  int highest = corner[1].y < corner[0].y;

  highest = corner[2].y < corner[highest].y ? 2 : highest;
  InkPoint a = corner[highest], one = corner[(highest + 1) % 3], other = corner[(highest + 2) % 3];
  InkPoint b = one.y <= other.y ? one : other, c = one.y <= other.y ? other : one;
  int top = ink_scan_row (a.y, down), middle = ink_scan_row (b.y, down);

  return (InkTriangleScan){ row,
                            top,
                            middle,
                            ink_scan_row (c.y, down),
                            ink_edge_scan (a, c, MAX (row, top), across, down),
                            ink_edge_scan (a, b, MAX (row, top), across, down),
                            ink_edge_scan (b, c, MAX (row, middle), across, down) };
}

/* The next row's samples are those in [left, right). FALSE if it has none. */
static inline gboolean
ink_triangle_scan_next (InkTriangleScan *scan, int *left, int *right)
{
  int row = scan->row++;

  if (row < scan->top || row >= scan->bottom)
    return FALSE;

  int one = ink_edge_scan_next (&scan->whole),
      other = ink_edge_scan_next (row < scan->middle ? &scan->upper : &scan->lower);
  *left = MIN (one, other);
  *right = MAX (one, other);
  return one != other;
}
