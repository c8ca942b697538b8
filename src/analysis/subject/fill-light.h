/* What a photographer's reflector would do for a face that is lit from one side. Its shaded half
 * would pass for hair, and the shadow of its nose for a mark. */
#pragma once

#include "faces.h"
#include "reduced.h"

/* Sets `fill`. `picture` has a pixel for each of its cells. */
void ink_faces_find_fill (InkJob *job, InkFaces *faces, const InkReduced *picture);
/* Lights a copy of the picture. With a `subject`, the background stays as it is. */
void ink_faces_cast_fill (InkJob *job, const InkFaces *faces, const InkSubject *subject,
                          const InkReduced *picture, float scale);
