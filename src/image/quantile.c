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
