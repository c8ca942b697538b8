/* Four floats: R, G, B and A, unless their user says otherwise. Arithmetic works on all at once. */
#pragma once

typedef float InkColor __attribute__ ((vector_size (16)));

static inline float
ink_color_dot (InkColor one, InkColor other)
{
  one *= other;
  return one[0] + one[1] + one[2] + one[3];
}

static inline float
ink_color_squared (InkColor tone)
{
  return ink_color_dot (tone, tone);
}
