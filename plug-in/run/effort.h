/* What a plot will take, in words. */
#pragma once

#include "pen-order.h"

/* NULL if there are no strokes. */
char *ink_effort_text (InkEffort effort, double pixels_per_metre);
