/* Where in a picture a cat or a dog may look our way. */
#pragma once

#include "pet-drawings.h"
#include "portable.h"

#define INK_MAX_PET_POSES 16

/* Distances between a pet's eyes, in the picture's pixels. */
typedef struct
{
  float least, usual, most;
} InkPetSizes;

/* The log of how much smaller than usual a face is, or 0. */
static inline float
ink_pet_smallness (InkPetSizes sizes, const InkVec eyes[2])
{
  return fmaxf (ink_log (sizes.usual / ink_distance (eyes[0], eyes[1])), 0);
}

/* Writes the likeliest in the picture's pixels, the best first, and returns how many. No two have
 * the same eyes. */
int ink_search_pet_poses (InkJob *job, const InkSource *picture, InkPetSizes sizes,
                          InkPetPose poses[INK_MAX_PET_POSES]);
