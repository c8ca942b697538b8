#pragma once

#include "polyline.h"

/* Moves runs of pixel centres that are a straight line's stairs onto that line. Smoothing cannot:
 * a shallow slope's stairs are longer than any detail that it should keep. A side between two
 * corners has to have more points than `shortest_side`. `slack` says how far each point
 * may be off; if NULL, all are pixel centres. */
void ink_line_straighten (InkVec *point, InkSpan line, const guint8 *is_corner, int shortest_side,
                          const float *slack);
