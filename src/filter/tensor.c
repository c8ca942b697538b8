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
