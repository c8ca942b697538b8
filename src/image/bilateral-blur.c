/* The bilateral filter over a square window: exact, or fast from a fixed number of its pixels.
 *
 * Two pixels give each other the same weight, so each pair is weighed once: a row meets itself
 * and the rows below it, and both ends of each meeting are added up.
 */
#include "bilateral-blur.h"

#include "hash.h"
#include "kernels.h"

#include <math.h>
#include <string.h>

/* Below this, no two different values weigh anything to each other. */
#define MIN_SIGMA 1e-6f
#define FAST_TAPS 13
#define MAX_TAPS (2 * INK_BILATERAL_MAX_RADIUS + 1)

static const InkBilateralParams denoising = { INK_BILATERAL_RADIUS, INK_BILATERAL_SIGMA_SPACE,
                                              INK_BILATERAL_SIGMA_RANGE, FALSE, FALSE };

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

typedef struct
{
  int dy, taps, dx[MAX_TAPS];
  float space[MAX_TAPS];
} WindowRow;

/* Row `index` of the window's lower half. With fewer taps than pixels, each tap stands for a cell,
 * and lies anywhere across it so that no fine pattern lines up with them. */
static WindowRow
window_row (const InkBilateralParams *params, int taps, int index)
{
  float cell = (float)(2 * params->radius + 1) / (float)taps;
  WindowRow row = { .dy = (int)((float)index * cell + 0.5f) };

  for (int i = index ? -(taps / 2) : 1; i <= taps / 2; i++, row.taps++)
    {
      int dx = (int)lrintf ((float)i * cell + (cell - 1) * (ink_random (index, i) - 0.5f));

      row.dx[row.taps] = dx;
      row.space[row.taps] = (float)(dx * dx + row.dy * row.dy) * falloff (params->sigma_space);
    }
  return row;
}

static void
add_meetings (const InkBilateralParams *params, int taps, InkJob *job, const InkPixels *in,
              InkRect rect, const InkPlane sums[5], InkScratch *scratch)
{
  const InkKernels *kernels = ink_kernels ();
  int radius = params->radius;
  InkRect wide = ink_rect_grow (rect, radius, 0);
  InkPlane weights = ink_plane_new (scratch, (InkRect){ 0, 0, wide.width, taps });
  WindowRow *window = ink_scratch_take (scratch, sizeof (WindowRow) * (taps / 2 + 1));

  for (int i = 0; i <= taps / 2; i++)
    window[i] = window_row (params, taps, i);
  for (int y = rect.y - radius; y < ink_rect_bottom (rect) && !ink_job_stopped (job); y++)
    for (const WindowRow *row = window; row <= window + taps / 2; row++)
      {
        InkBilateralRows rows = { .channels = in->channels,
                                  .taps = row->taps,
                                  .dx = row->dx,
                                  .space = row->space,
                                  .range = falloff (params->sigma_range),
                                  .weights = weights.data,
                                  .weights_stride = weights.stride,
                                  .may_fuse = params->may_fuse };
        float *sum_rows[5];

        if (y + row->dy < rect.y)
          continue;
        for (int c = 0; c < 4; c++)
          {
            rows.upper[c] = ink_plane_at (&in->plane[c], wide.x, y);
            rows.lower[c] = ink_plane_at (&in->plane[c], wide.x, y + row->dy);
          }
        for (int c = 0; c < 5; c++)
          sum_rows[c] = ink_plane_at (&sums[c], wide.x, y);
        kernels->bilateral_weigh (&rows, sum_rows, wide.width);
        if (y + row->dy >= ink_rect_bottom (rect))
          continue;

        rows.weights += radius;
        for (int c = 0; c < 4; c++)
          rows.upper[c] += radius;
        for (int c = 0; c < 5; c++)
          sum_rows[c] = ink_plane_at (&sums[c], rect.x, y + row->dy);
        kernels->bilateral_return (&rows, sum_rows, rect.width);
      }
}

InkPixels
ink_bilateral_apply (const InkBilateralParams *params, int taps, InkJob *job,
                     const InkSource *source, const InkPixels *pixels, InkRect rect,
                     InkScratch *scratch)
{
  const InkPixels in = *pixels;
  int radius = params->radius;

  if (radius == 0 || params->sigma_space < MIN_SIGMA || params->sigma_range < MIN_SIGMA)
    return in;

  InkRect inside = ink_rect_intersect (rect, ink_source_rect (source));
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
  add_meetings (params, MIN (taps, 2 * radius + 1), job, &in, inside, sums, scratch);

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
ink_bilateral_read (const InkBilateralParams *params, InkJob *job, const InkSource *source,
                    InkRect rect, InkScratch *scratch)
{
  InkPixels in =
      ink_source_read (source, ink_rect_grow (rect, 2 * params->radius, params->radius), scratch);
  InkBilateralParams useful = *params;

  /* Few taps are better spent where the weight is. */
  if (params->fast)
    useful.radius = MIN (params->radius, (int)ceilf (2.6f * params->sigma_space));
  return ink_bilateral_apply (&useful, params->fast ? FAST_TAPS : MAX_TAPS, job, source, &in, rect,
                              scratch);
}

InkPixels
ink_denoised_read (gboolean denoise, InkJob *job, const InkSource *source, InkRect rect,
                   InkScratch *scratch)
{
  return denoise ? ink_bilateral_read (&denoising, job, source, rect, scratch)
                 : ink_source_read (source, rect, scratch);
}

int
ink_denoised_halo (gboolean denoise)
{
  return denoise ? ink_bilateral_halo (&denoising) : 0;
}
