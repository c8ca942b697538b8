#include "sums.h"

/* Colours run from −1 to 1 about mid-grey, so 2^31 / this many pixels can be summed. */
#define FULL_WEIGHT 1024

/* More samples than this for each vertex cost time and find no better places. */
#define SAMPLES_PER_VERTEX 100.0
#define FEWEST_SAMPLES 150000.0

/* The mean of a square of the survey's pixels. */
static InkSum
sample (const InkSurvey *survey, InkRect square)
{
  float sum[4] = { 0 }, scale = FULL_WEIGHT / (float)(square.width * square.height);

  for (int y = square.y; y < ink_rect_bottom (square); y++)
    for (int x = square.x; x < ink_rect_right (square); x++)
      {
        const float *rgba = ink_reduced_at (survey->picture, x, y);
        float weight = survey->weight[(gsize)y * survey->picture->source.width + x];

        for (int c = 0; weight > 0 && c < 3; c++)
          {
            /* Light above white is squeezed in, so that its edges still count. */
            float value = MAX (rgba[c] / rgba[3], -0.5f);

            sum[c] += weight * (value > 1 ? 1.5f - 0.5f / value : value);
          }
        sum[3] += weight;
      }

  InkSum own = { 0, 0, 0, (guint32)(sum[3] * scale + 0.37f) };
  /* The odd rounding point keeps 8-bit values away from ties, which other precisions would break.
   */
  for (int c = 0; own[3] && c < 3; c++)
    own[c] = (guint32)((int)((sum[c] / sum[3] + 0.5f) * (float)own[3] + 0.37f) - (int)own[3]);
  return own;
}

InkSums
ink_sums_new_empty (InkJob *job, int width, int height, int cell)
{
  /* Each row adds less than a unit of error, and the doubles have 53 bits. */
  gint64 nudge = height + 4 + width / 1024;

  return (InkSums){ .left_of = ink_job_new (job, InkSum, (gsize)(width + 1) * height),
                    .stride = width + 1,
                    .cell = cell,
                    .per_cell = 1.0 / cell,
                    .nudge = nudge,
                    .highest_edge = ((gint64)1 << (INK_COLUMN_BITS - 2)) / (nudge * cell) };
}

typedef struct
{
  const InkSurvey *survey;
  int step;
  InkSums sums;
} Summing;

static void
sum_row (int y, InkScratch *scratch, gpointer data)
{
  const Summing *self = data;
  InkRect picture = ink_source_rect (&self->survey->picture->source);
  InkSum *at = self->sums.left_of + y * self->sums.stride;

  for (int x = 0; x < self->sums.stride - 1; x++)
    {
      InkRect square = { x * self->step, y * self->step, self->step, self->step };

      at[x + 1] = at[x] + sample (self->survey, ink_rect_intersect (square, picture));
    }
}

InkSums
ink_sums_new (InkJob *job, const InkSurvey *survey, int vertices)
{
  InkRect picture = ink_source_rect (&survey->picture->source);
  int step = MAX ((int)sqrt ((double)picture.width * picture.height
                             / MAX (SAMPLES_PER_VERTEX * vertices, FEWEST_SAMPLES)),
                  1);
  int width = (picture.width + step - 1) / step, height = (picture.height + step - 1) / step;
  Summing self = { survey, step,
                   ink_sums_new_empty (job, width, height,
                                       step * (int)survey->picture->factor * INK_SUBPIXELS) };

  if (!ink_job_for_each (job, height, sum_row, &self))
    return self.sums;
  for (int y = 0; y < height; y++)
    {
      const InkSum *at = self.sums.left_of + y * self.sums.stride;

      for (int x = 0; x < width; x++)
        self.sums.squares += ink_sum_explained (at[x + 1] - at[x]);
    }
  return self.sums;
}

InkSum
ink_sums_high_edge (const InkSums *sums, InkPoint from, InkPoint to)
{
  InkPoint top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
  int first = ink_scan_row (top.y, sums->cell), rows = ink_scan_row (bottom.y, sums->cell) - first;
  InkEdgeScan scan = ink_edge_scan (top, bottom, first, sums->cell, sums->cell);
  InkSum sum = { 0 };

  for (const InkSum *row = sums->left_of + first * sums->stride; rows-- > 0; row += sums->stride)
    sum += row[ink_edge_scan_next (&scan)];
  return from.y < to.y ? sum : -sum;
}
