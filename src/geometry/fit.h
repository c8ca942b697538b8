/* Fitting Bézier curves to lines. */
#pragma once

#include "curves.h"

/* Adds one stroke for each line, which passes each of its points within `tolerance` and is smooth
 * but at its corners. */
void ink_fit_curves (InkJob *job, const InkPolylines *set, const guint8 *is_corner, float tolerance,
                     InkCurves *curves);
