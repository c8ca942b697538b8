#pragma once

#include <glib.h>

/* Sorts the values. 0 if there are none. */
float ink_quantile (float *values, gsize count, double share);
/* The first value up to which that share of the weight lies. */
int ink_histogram_quantile (const double weights[256], double share);
