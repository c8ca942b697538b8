/* The gradient of several channels at once, by the structure tensor. */
#pragma once

#include "blur.h"
#include "kernels.h"
#include "polyline.h"

typedef struct
{
  InkPlane magnitude, cos2, sin2;
} InkTensor;

/* Differentiates `rect` of the planes, which are equally wide and reach one pixel past it.
 * `derivative` gives everything but its rows and their stride. */
InkTensor ink_tensor_new (InkDerivative derivative, const InkPlane *planes, InkRect rect,
                          InkScratch *scratch);

/* R, G and B become brightness, red against green, and yellow against blue. */
InkPixels ink_opponent_colors (const InkPixels *pixels, InkScratch *scratch);
/* The gradient of pixels that `blur` has smoothed, scaled so that a step's strength is its height.
 */
InkTensor ink_step_heights (const InkBlur *blur, const InkPixels *smooth, InkRect rect,
                            InkScratch *scratch);

/* The same for `rect` of pixels that are still to be smoothed, and reach one past the blur. */
InkTensor ink_smooth_gradient (const InkBlur *blur, const InkPixels *pixels, InkRect rect,
                               InkScratch *scratch);

static inline InkTensorRow
ink_tensor_row (const InkTensor *tensor, int x, int y)
{
  return (InkTensorRow){ ink_plane_at (&tensor->magnitude, x, y),
                         ink_plane_at (&tensor->cos2, x, y), ink_plane_at (&tensor->sin2, x, y) };
}
