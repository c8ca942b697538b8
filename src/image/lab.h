/* CIE L*a*b* under D65, with the logarithm of its chroma, as in DIN 99. Distances are then about as
 * the eye sees them: skin is far from grey, and two strong reds are close. White has L = 100. */
#pragma once

#include "color.h"

/* Both leave 0 in the fourth channel, and keep to what sRGB can show. */
InkColor ink_lab_from_rgb (InkColor rgb);
InkColor ink_lab_to_rgb (InkColor lab);
