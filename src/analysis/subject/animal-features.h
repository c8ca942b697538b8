/* Ellipses for the eyes and the nose of an animal that looks our way. No network marks them. */
#pragma once

#include "close-up.h"

typedef struct
{
  /* The left one in the picture comes first. */
  InkVec eyes[2], nose;
  /* From an eye's middle to its outer corner. */
  InkVec corners[2];
  /* An eye's height, against its width. */
  float openness;
  /* Half its width. */
  float nose_radius;
  gboolean is_cat;
  /* The log of the odds that it is one. */
  float odds;
} InkAnimalFace;

typedef struct
{
  /* How well the picture bears each out, from 0 to about 1. */
  float eyes, nose;
  /* Up to 2: how well the eyes mirror each other, and the halves of the face. */
  float symmetry;
  /* Of the colours' logs: a third of the face is smoother than the first, and a tenth rougher than
   * the second. */
  float gentle_slope, steep_slope;
} InkFeatureFit;

/* Both take `is_cat` and rough places. The first fits only the eyes, and returns their merit. */
float ink_fit_animal_eyes (const InkSitter *sitter, InkAnimalFace *face);
InkFeatureFit ink_fit_animal_features (const InkSitter *sitter, InkAnimalFace *face);
/* How well an animal's eyes fit near those places, and its nose under them, and how round the eyes
 * are: about 1 on a pet and 0.9 on a person. */
float ink_judge_animal_features (const InkSitter *sitter, const InkVec eyes[2]);
