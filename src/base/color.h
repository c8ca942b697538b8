/* Four floats: R, G, B and A, unless their user says otherwise. Arithmetic works on all at once. */
#pragma once

typedef float InkColor __attribute__ ((vector_size (16)));

static inline float
ink_color_squared (InkColor tone)
{
  tone *= tone;
  return tone[0] + tone[1] + tone[2] + tone[3];
}
