/* The rims of a pair of glasses, as two closed curves. */
#pragma once

#include "grid.h"
#include "subject/face.h"

/* `valley` is as in InkPhotoCues, and `eyes` are places on it. The rims begin at the nose. Returns
 * the contrast that most of their lower halves have, where a bare face has no line. */
float ink_find_lenses (const InkGrid *valley, const InkVec eyes[2], InkFaceOutline rims[2]);
/* The same for sunglasses, on a face of that `size`. */
float ink_find_dark_lenses (const InkGrid *tone, const InkVec eyes[2], float size,
                            InkFaceOutline rims[2]);
