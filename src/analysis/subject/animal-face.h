/* The eyes and the nose of an animal that looks our way. No network marks them. */
#pragma once

#include "close-up.h"
#include "head.h"

typedef struct
{
  /* The left one in the picture comes first. */
  InkVec eyes[2], nose;
  /* From an eye's middle to its outer corner. */
  InkVec corners[2];
  /* An eye's height, against its width. */
  float openness;
  /* Half its width. Without a face, it is 0. */
  float nose_radius;
  gboolean is_cat;
  /* So plain a face is one even where no animal was known to be. */
  gboolean is_unmistakable;
} InkAnimalFace;

/* `body` is a mask as large as the picture. */
InkAnimalFace ink_find_animal_face (InkJob *job, const InkSource *picture, const InkGrid *body,
                                    InkHead head);
/* How well an animal's eyes fit near those places, and its nose under them, and how round the eyes
 * are: about 1 on a pet and 0.9 on a person. */
float ink_judge_animal_features (const InkSitter *sitter, const InkVec eyes[2]);
