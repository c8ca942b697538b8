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
  double per_cell;
  /* For ink_sums_edge(): more than its rounding, and the highest edge for which that is little. */
  gint64 nudge, highest_edge;
  /* The sum of weight · colour² over the picture. */
  double squares;
} InkSums;

InkSums ink_sums_new (InkJob *job, const InkSurvey *survey, int vertices);
/* With all samples 0. */
InkSums ink_sums_new_empty (InkJob *job, int width, int height, int cell);

#define INK_COLUMN_BITS 38

InkSum ink_sums_high_edge (const InkSums *sums, InkPoint from, InkPoint to);

/* It finds the very samples of scan.h, without its divisions. An edge crosses a row either on a
 * sample or at least 1 / (2 · dy · cell) columns from it, so a small nudge undoes all rounding. */
static inline InkSum
ink_sums_edge (const InkSums *sums, InkPoint from, InkPoint to)
{
  const double unit = (double)((gint64)1 << INK_COLUMN_BITS), half = 0.5 * sums->cell;
  int one = (int)((from.y + half - 0.25) * sums->per_cell),
      other = (int)((to.y + half - 0.25) * sums->per_cell);
  int first = MIN (one, other), rows = ABS (one - other);
  guint32 rises = -(guint32)(other < one);
  InkSum sum = { 0 };

  if (rows == 0)
    return sum;
  if (G_UNLIKELY (ABS (to.y - from.y) > sums->highest_edge))
    return ink_sums_high_edge (sums, from, to);

  double slope = (double)(to.x - from.x) / (to.y - from.y),
         x = from.x + half + slope * (first * sums->cell - from.y + half);
  gint64 column = (gint64)(x * (sums->per_cell * unit)) - sums->nudge,
         step = (gint64)(slope * unit);

  for (const InkSum *row = sums->left_of + first * sums->stride; rows-- > 0;
       row += sums->stride, column += step)
    sum += row[column >> INK_COLUMN_BITS];
  return (sum ^ rises) - rises;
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
