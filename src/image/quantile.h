#pragma once

#include <glib.h>

/* Sorts the values. 0 if there are none. */
float ink_quantile (float *values, gsize count, double share);
