/* The network that finds the boxes of faces. */
#pragma once

#include "glance.h"

/* In the pyramid's pixels. */
typedef struct
{
  /* A logit. */
  float score, side;
  /* `right` is the way across the face, from the picture's left if it is upright. */
  InkVec centre, right;
  /* The front of the one that is farther from the nose. */
  InkVec ear;
} InkFaceBox;

/* Writes every box of a square part with a score above `faintest`, and returns how many. One face
 * has many. They are the scratch's. */
int ink_find_face_boxes (InkJob *job, const InkPyramid *pyramid, InkGlance part, float faintest,
                         InkScratch *scratch, InkFaceBox **boxes);

/* The same box, as it is seen from close by, tilted and in a mirror. A person keeps their score
 * there, and an animal or a chance pattern does not. Resets the scratch. */
InkFaceBox ink_look_again (InkJob *job, const InkPyramid *pyramid, InkFaceBox box,
                           InkScratch *scratch);

static inline gboolean
ink_is_same_face (InkVec centre, float side, InkVec other_centre, float other_side)
{
  return ink_distance (centre, other_centre) < 0.5f * MAX (side, other_side);
}

/* Of boxes on one face, the best stays. Unused ones have no side. */
void ink_add_face_box (InkFaceBox *boxes, int room, InkFaceBox box);
