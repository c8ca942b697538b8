/* The network that finds the boxes of faces. */
#pragma once

#include "glance.h"

/* In the pyramid's pixels. */
typedef struct
{
  /* A logit. */
  float score, side;
  /* `right` is the way from one eye to the other, as the network saw them. */
  InkVec centre, right;
} InkFaceBox;

/* Writes every box of a square part with a score above `faintest`, and returns how many. One face
 * has many. They are the scratch's. */
int ink_find_face_boxes (InkJob *job, const InkPyramid *pyramid, InkGlance part, float faintest,
                         InkScratch *scratch, InkFaceBox **boxes);
