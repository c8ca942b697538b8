/* The weighted sum of the colours in any polygon, at the cost of its outline.
 *
 * An edge's sum is that of all samples to its left, negative if it runs upwards. The sums of a
 * triangle's three edges add up to the samples in it.
 */
#pragma once

#include "scan.h"
#include "survey.h"

/* R, G and B times the weight, and the weight. Whole numbers cancel exactly. */
typedef guint32 InkSum __attribute__ ((vector_size (16)));

typedef struct
{
  /* A row has one more entry than pixels. */
  InkSum *left_of;
  gssize stride;
  /* Mesh units from one sample to the next. */
  int cell;
  /* The sum of weight · colour² over the picture. */
  double squares;
} InkSums;

InkSums ink_sums_new (InkJob *job, const InkSurvey *survey, int vertices);

static inline InkSum
ink_sums_edge (const InkSums *sums, InkPoint from, InkPoint to)
{
  InkPoint top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
  int first = ink_scan_row (top.y, sums->cell), rows = ink_scan_row (bottom.y, sums->cell) - first;
  InkSum sum = { 0 };

  if (rows == 0)
    return sum;

  InkEdgeScan scan = ink_edge_scan (top, bottom, first, sums->cell, sums->cell);
  for (const InkSum *row = sums->left_of + first * sums->stride; rows-- > 0; row += sums->stride)
    sum += row[ink_edge_scan_next (&scan)];
  return from.y < to.y ? sum : -sum;
}

static inline InkSum
ink_sums_triangle (const InkSums *sums, InkPoint a, InkPoint b, InkPoint c)
{
  return ink_sums_edge (sums, a, b) + ink_sums_edge (sums, b, c) + ink_sums_edge (sums, c, a);
}

/* How much of the squared error goes when an area is filled with its mean colour. */
static inline double
ink_sum_explained (InkSum sum)
{
  double r = (gint32)sum[0], g = (gint32)sum[1], b = (gint32)sum[2];

  return sum[3] ? (r * r + g * g + b * b) / sum[3] : 0;
}
