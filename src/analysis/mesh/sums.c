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
ink_sums_new (InkJob *job, const InkSurvey *survey, int vertices)
{
  InkRect picture = ink_source_rect (&survey->picture->source);
  int step = MAX ((int)sqrt ((double)picture.width * picture.height
                             / MAX (SAMPLES_PER_VERTEX * vertices, FEWEST_SAMPLES)),
                  1);
  int width = (picture.width + step - 1) / step, height = (picture.height + step - 1) / step;
  InkSums sums = { ink_job_new (job, InkSum, (gsize)(width + 1) * height), width + 1,
                   step * (int)survey->picture->factor * INK_SUBPIXELS, 0 };

  for (int y = 0; sums.left_of && y < height; y++)
    for (int x = 0; x < width; x++)
      {
        InkSum *at = sums.left_of + y * sums.stride + x;
        InkSum own = sample (
            survey, ink_rect_intersect ((InkRect){ x * step, y * step, step, step }, picture));

        at[1] = at[0] + own;
        sums.squares += ink_sum_explained (own);
      }
  return sums;
}
