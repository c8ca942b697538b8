/* Thresholds that follow a picture's own contrast. */
#pragma once

#include "ridges.h"

/* The strength at which a line starts, for `detail` from 0 to 1. */
float ink_threshold_for_detail (const InkRidges *ridges, float detail);
