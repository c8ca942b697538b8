#include "bands.h"

#include "kernels.h"

/* A channel keeps its place between the greatest and the least, and so the hue stays. That is a
 * straight line from old to new, whose offset and slope replace the banded rows. */
static void
find_recoloring (const float *restrict alpha, const float *restrict value,
                 const float *restrict saturation, float *restrict offset, float *restrict slope,
                 int n)
{
  for (int i = 0; i < n; i++)
    {
      float max = value[i] * alpha[i], new_max = offset[i] * alpha[i];

      slope[i] *= new_max / MAX (max * saturation[i], INK_NEARLY_BLACK);
      offset[i] = new_max - slope[i] * max;
    }
}

static void
recolor (const float *restrict in, const float *restrict offset, const float *restrict slope,
         float *restrict out, int n)
{
  for (int i = 0; i < n; i++)
    out[i] = offset[i] + slope[i] * MAX (in[i], 0);
}

InkPixels
ink_bands_apply (const InkPixels *pixels, int levels, float softness, InkRect rect,
                 InkScratch *scratch)
{
  const InkKernels *kernels = ink_kernels ();
  InkRect around = ink_rect_grow (rect, 1, 1);
  InkPlane hsv[2] = { ink_plane_new (scratch, around), ink_plane_new (scratch, around) };
  float *banded[2] = { ink_scratch_row (scratch, rect.width),
                       ink_scratch_row (scratch, rect.width) };
  InkPixels out = ink_pixels_new (scratch, rect, pixels->channels);
  const InkPlane *in = pixels->plane;

  for (int y = around.y, x = around.x; y < ink_rect_bottom (around); y++)
    kernels->value_and_saturation (
        (const float *[]){ ink_plane_at (&in[0], x, y), ink_plane_at (&in[1], x, y),
                           ink_plane_at (&in[2], x, y), ink_plane_at (&in[3], x, y) },
        ink_plane_at (&hsv[0], x, y), ink_plane_at (&hsv[1], x, y), around.width);
  for (int y = rect.y, x = rect.x; y < ink_rect_bottom (rect); y++)
    {
      const float *old[2] = { ink_plane_at (&hsv[0], x, y), ink_plane_at (&hsv[1], x, y) };

      for (int k = 0; k < 2; k++)
        kernels->quantise (old[k], hsv[k].stride, (float)(levels - 1), softness, banded[k],
                           rect.width);
      find_recoloring (ink_plane_at (&in[3], x, y), old[0], old[1], banded[0], banded[1],
                       rect.width);
      for (int c = 0; c < 3; c++)
        recolor (ink_plane_at (&in[c], x, y), banded[0], banded[1],
                 ink_plane_at (&out.plane[c], x, y), rect.width);
    }
  out.plane[3] = in[3];
  return out;
}
