#include "noise.h"

#include "hash.h"

static inline float
ease (float t)
{
  return t * t * (3 - 2 * t);
}

static float
at_column (guint32 seed, int column, int y, int size)
{
  /* Each column's knots are shifted, so that no lattice shows. */
  guint32 own = ink_hash (seed, column);
  int shifted = y + (int)(own % (guint32)size), row = (int)ink_floor_div (shifted, size);
  float above = ink_random (own, row), below = ink_random (own, row + 1);

  return 2 * (above + (below - above) * ease ((float)(shifted - row * size) / (float)size)) - 1;
}

void
ink_noise_add (guint32 seed, int size, float amount, InkRect row, float *values)
{
  int column = (int)ink_floor_div (row.x, size);
  float right = amount * at_column (seed, column, row.y, size), per_pixel = 1 / (float)size;

  for (int start = column * size - row.x; start < row.width; start += size)
    {
      float left = right;

      right = amount * at_column (seed, ++column, row.y, size);
      for (int i = MAX (start, 0), end = MIN (start + size, row.width); i < end; i++)
        values[i] += left + (right - left) * ease ((float)(i - start) * per_pixel);
    }
}
