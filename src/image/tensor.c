#include "tensor.h"

InkTensor
ink_tensor_new (InkDerivative derivative, const InkPlane *planes, InkRect rect, InkScratch *scratch)
{
  InkTensor tensor = { ink_plane_new (scratch, rect), ink_plane_new (scratch, rect),
                       ink_plane_new (scratch, rect) };

  derivative.stride = planes[0].stride;
  for (int y = rect.y; y < ink_rect_bottom (rect); y++)
    {
      InkTensorRow row = ink_tensor_row (&tensor, rect.x, y);

      for (int c = 0; c < derivative.channels; c++)
        derivative.channel[c] = ink_plane_at (&planes[c], rect.x, y);
      ink_kernels ()->tensor (&derivative, &row, rect.width);
    }
  return tensor;
}

InkPixels
ink_opponent_colors (const InkPixels *pixels, InkScratch *scratch)
{
  /* Shading and texture change brightness far more than colour, so colour counts for more. */
  static const float weights[3][3] = { { 0.30f, 0.55f, 0.15f },
                                       { 1.5f, -1.5f, 0 },
                                       { 0.75f, 0.75f, -1.5f } };
  InkPixels opponent = *pixels;

  ink_pixels_mix_each (pixels, weights, 3, opponent.plane, scratch);
  return opponent;
}

InkTensor
ink_step_heights (const InkBlur *blur, const InkPixels *smooth, InkRect rect, InkScratch *scratch)
{
  float gain = 1 / ink_blur_step_rise (blur);
  /* Scharr's kernel, whose direction is the truest. */
  InkDerivative derivative = {
    .weight = { 1, 1, 1, 1 },
    .channels = smooth->channels,
    .side = 3 / 16.0f,
    .middle = 10 / 16.0f,
    .x_gain = gain,
    .y_gain = gain,
  };

  return ink_tensor_new (derivative, smooth->plane, rect, scratch);
}

InkTensor
ink_smooth_gradient (const InkBlur *blur, const InkPixels *pixels, InkRect rect,
                     InkScratch *scratch)
{
  InkPixels smooth = ink_blur_pixels (blur, pixels, ink_rect_grow (rect, 1, 1), scratch);

  return ink_step_heights (blur, &smooth, rect, scratch);
}
