/* The network that puts the landmarks into a face's box. */
#pragma once

#include "face.h"
#include "finder.h"

/* Both set all of a face but its skin, and return how much it looks like one, as a logit. The
 * second is slower, and copes with a face that is turned away or looks down. */
float ink_fit_landmarks (InkJob *job, const InkPyramid *pyramid, InkFaceBox box,
                         InkScratch *scratch, InkFace *face);
float ink_seek_landmarks (InkJob *job, const InkPyramid *pyramid, InkFaceBox box,
                          InkScratch *scratch, InkFace *face);
