#include "blur.h"

#include "kernels.h"

#include <math.h>

InkBlur
ink_blur_new (float sigma)
{
  sigma = MIN (sigma, INK_BLUR_MAX_SIGMA);
  InkBlur blur = { .radius = (int)(3 * sigma + 0.5f), .taps = { 1 } };
  double total = 1;

  for (int k = 1; k <= blur.radius; k++)
    {
      blur.taps[k] = (float)exp (-0.5 * k * k / ((double)sigma * sigma));
      total += 2 * blur.taps[k];
    }
  for (int k = 0; k <= blur.radius; k++)
    blur.taps[k] /= (float)total;
  return blur;
}

InkPlane
ink_blur_apply (const InkBlur *blur, const InkPlane *plane, InkRect rect, InkScratch *scratch)
{
  const InkKernels *kernels = ink_kernels ();
  InkRect wide = ink_rect_grow (rect, blur->radius, 0);
  float *row = ink_scratch_row (scratch, wide.width);
  InkPlane out = ink_plane_new (scratch, rect);

  for (int y = rect.y; y < ink_rect_bottom (rect); y++)
    {
      kernels->convolve (ink_plane_at (plane, wide.x, y), plane->stride, blur->taps, blur->radius,
                         row, wide.width);
      kernels->convolve (row + blur->radius, 1, blur->taps, blur->radius,
                         ink_plane_at (&out, rect.x, y), rect.width);
    }
  return out;
}

InkPixels
ink_blur_pixels (const InkBlur *blur, const InkPixels *pixels, InkRect rect, InkScratch *scratch)
{
  InkPixels smooth = { .channels = pixels->channels };

  for (int c = 0; c < pixels->channels; c++)
    smooth.plane[c] = ink_blur_apply (blur, &pixels->plane[c], rect, scratch);
  return smooth;
}

InkPixels
ink_blur_with_alpha (const InkBlur *blur, const InkPixels *pixels, InkRect rect,
                     InkScratch *scratch)
{
  InkPixels smooth = ink_blur_pixels (blur, pixels, rect, scratch);

  if (smooth.channels == 3)
    smooth.plane[smooth.channels++] = ink_plane_new_filled (
        scratch, rect,
        *ink_blur_apply (blur, &pixels->plane[3], (InkRect){ rect.x, rect.y, 1, 1 }, scratch).data);
  return smooth;
}

float
ink_blur_step_rise (const InkBlur *blur)
{
  return blur->taps[0] + blur->taps[1];
}
