/* The eyes and the nose of an animal that looks our way. No network marks them. */
#pragma once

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
