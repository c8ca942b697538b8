/* The boundaries that a person would draw. */
#pragma once

#include "ridges.h"

/* The picture's crests. In place of a step's height, their strength is the odds that they are a
 * boundary: about 1 where people begin to draw one, whatever the picture's contrast. */
InkRidges *ink_contours_find (InkJob *job, const InkSource *picture);
