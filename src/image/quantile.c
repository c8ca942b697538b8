#include "quantile.h"

#include "portable.h"

static int
ascending (const void *a, const void *b)
{
  return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

float
ink_quantile (float *values, gsize count, double share)
{
  if (!count)
    return 0;
  ink_sort (values, count, sizeof *values, ascending);
  return values[(gsize)(share * (double)(count - 1))];
}

int
ink_histogram_quantile (const double weights[256], double share)
{
  double total = 0, below = 0;
  int value = 0;

  for (int k = 0; k < 256; k++)
    total += weights[k];
  while (value < 255 && (below += weights[value]) < share * total)
    value++;
  return value;
}
