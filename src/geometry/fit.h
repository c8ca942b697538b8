/* Fitting Bézier curves to lines. */
#pragma once

#include "curves.h"

/* In `is_corner`. A joint is the end of a straight side, which a curve leaves without a turn. */
#define INK_CORNER 1
#define INK_JOINT 2

/* Adds one stroke for each line, which passes each of its points within `tolerance` and is smooth
 * but at its corners. */
void ink_fit_curves (InkJob *job, const InkPolylines *set, const guint8 *is_corner, float tolerance,
                     InkCurves *curves);
/* The same with a tolerance for each line, and each curve as long as it can be. That takes longer,
 * and the lines have to be smooth between their corners. */
void ink_fit_fewest_curves (InkJob *job, const InkPolylines *set, const guint8 *is_corner,
                            const float *tolerances, InkCurves *curves);
