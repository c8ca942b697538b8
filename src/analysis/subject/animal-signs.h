/* Whether what the networks took for a person's face is a dog's or a cat's. */
#pragma once

#include "face.h"
#include "finder.h"

/* `fit` is the logit of its landmarks, and `box` is where the finder saw it. */
gboolean ink_face_is_animals (InkJob *job, const InkPyramid *pyramid, const InkFace *face,
                              InkFaceBox box, float fit);
