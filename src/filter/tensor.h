/* The gradient of several channels at once, by the structure tensor. */
#pragma once

#include "kernels.h"

typedef struct
{
  InkPlane magnitude, cos2, sin2;
} InkTensor;

/* Differentiates `rect` of the planes, which are equally wide and reach one pixel past it.
 * `derivative` gives everything but its rows and their stride. */
InkTensor ink_tensor_new (InkDerivative derivative, const InkPlane *planes, InkRect rect,
                          InkScratch *scratch);

static inline InkTensorRow
ink_tensor_row (const InkTensor *tensor, int x, int y)
{
  return (InkTensorRow){ ink_plane_at (&tensor->magnitude, x, y),
                         ink_plane_at (&tensor->cos2, x, y), ink_plane_at (&tensor->sin2, x, y) };
}
