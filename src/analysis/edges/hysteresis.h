#pragma once

#include "ridges.h"

/* The crests of at least `low` that are connected to one of at least `high`. */
InkLineMap *ink_hysteresis (InkJob *job, const InkRidges *ridges, float low, float high);
/* The same, with thresholds that follow the picture. */
InkLineMap *ink_hysteresis_for_detail (InkJob *job, const InkRidges *ridges, float detail);
