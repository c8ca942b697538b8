/* The exact bilateral filter over a square window.
 *
 * Two pixels give each other the same weight, so each pair is weighed once: a row meets itself
 * and the rows below it, and both ends of each meeting are added up.
 */
#include "bilateral.h"

#include "kernels.h"

#include <math.h>
#include <string.h>

/* Below this, no two different values weigh anything to each other. */
#define LEAST_SIGMA 1e-6f

static const InkBilateralParams denoising = { INK_BILATERAL_RADIUS, INK_BILATERAL_SIGMA_SPACE,
                                              INK_BILATERAL_SIGMA_RANGE };

int
ink_bilateral_halo (gconstpointer params)
{
  /* Pixels one radius to the side are weighed too, and look one radius further. */
  return 2 * ((const InkBilateralParams *)params)->radius;
}

/* exp(−x² / 2σ²) = 2^−(x² · this) */
static float
falloff (float sigma)
{
  return (float)(1 / (2 * G_LN2 * sigma * sigma));
}

static void
add_meetings (const InkBilateralParams *params, InkJob *job, const InkPixels *in, InkRect rect,
              const InkPlane sums[5], InkScratch *scratch)
{
  const InkKernels *kernels = ink_kernels ();
  int radius = params->radius;
  InkRect wide = ink_rect_grow (rect, radius, 0);
  InkPlane weights = ink_plane_new (scratch, (InkRect){ 0, 0, wide.width, 2 * radius + 1 });
  float space[2 * INK_BILATERAL_MOST_RADIUS + 1];

  for (int y = rect.y - radius; y < ink_rect_bottom (rect) && !ink_job_stopped (job); y++)
    for (int dy = MAX (rect.y - y, 0); dy <= radius; dy++)
      {
        InkBilateralRows rows = {
          .channels = in->channels,
          .first_dx = dy ? -radius : 1,
          .last_dx = radius,
          .space = space + radius,
          .range = falloff (params->sigma_range),
          .weights = weights.data,
          .weights_stride = weights.stride,
        };
        float *sum_rows[5];

        for (int dx = -radius; dx <= radius; dx++)
          space[radius + dx] = (float)(dx * dx + dy * dy) * falloff (params->sigma_space);
        for (int c = 0; c < 4; c++)
          {
            rows.upper[c] = ink_plane_at (&in->plane[c], wide.x, y);
            rows.lower[c] = ink_plane_at (&in->plane[c], wide.x, y + dy);
          }
        for (int c = 0; c < 5; c++)
          sum_rows[c] = ink_plane_at (&sums[c], wide.x, y);
        kernels->bilateral_weigh (&rows, sum_rows, wide.width);
        if (y + dy >= ink_rect_bottom (rect))
          continue;

        rows.weights += radius;
        for (int c = 0; c < 4; c++)
          rows.upper[c] += radius;
        for (int c = 0; c < 5; c++)
          sum_rows[c] = ink_plane_at (&sums[c], rect.x, y + dy);
        kernels->bilateral_return (&rows, sum_rows, rect.width);
      }
}

InkPixels
ink_bilateral_read (const InkBilateralParams *params, const InkRun *run, InkRect rect,
                    InkScratch *scratch)
{
  int radius = params->radius;

  if (radius == 0 || params->sigma_space < LEAST_SIGMA || params->sigma_range < LEAST_SIGMA)
    return ink_source_read (run->input, rect, scratch);

  InkRect inside = ink_rect_intersect (rect, ink_source_rect (run->input));
  InkPixels in = ink_source_read (run->input, ink_rect_grow (inside, 2 * radius, radius), scratch);
  InkPixels out = ink_pixels_new (scratch, rect, in.channels);
  InkRect summed = ink_rect_grow (inside, radius, radius);
  InkPlane sums[5];

  /* Each pixel starts with itself, at weight 1. */
  for (int c = 0; c < 4; c++)
    {
      sums[c] = ink_plane_new (scratch, summed);
      for (int y = summed.y; y < ink_rect_bottom (summed); y++)
        memcpy (ink_plane_at (&sums[c], summed.x, y), ink_plane_at (&in.plane[c], summed.x, y),
                sizeof (float) * summed.width);
    }
  sums[4] = ink_plane_new_filled (scratch, summed, 1);
  add_meetings (params, run->job, &in, inside, sums, scratch);

  for (int c = 0; c < 4; c++)
    for (int y = inside.y; y < ink_rect_bottom (inside); y++)
      {
        const float *total = ink_plane_at (&sums[4], inside.x, y);
        const float *sum = c < in.channels ? ink_plane_at (&sums[c], inside.x, y) : total;
        float *row = ink_plane_at (&out.plane[c], inside.x, y);

        for (int i = 0; i < inside.width; i++)
          row[i] = sum[i] / total[i];
      }
  ink_pixels_extend (&out, inside);
  return out;
}

InkPixels
ink_denoised_read (gboolean denoise, const InkRun *run, InkRect rect, InkScratch *scratch)
{
  return denoise ? ink_bilateral_read (&denoising, run, rect, scratch)
                 : ink_source_read (run->input, rect, scratch);
}

int
ink_denoised_halo (gboolean denoise)
{
  return denoise ? ink_bilateral_halo (&denoising) : 0;
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  InkPixels smooth = ink_bilateral_read (run->params, run, tile, scratch);

  ink_pixels_write (&smooth, tile, out);
}

const InkFilter ink_bilateral = {
  .params_size = sizeof (InkBilateralParams),
  .halo = ink_bilateral_halo,
  .draw = draw,
};
