/* What may be an animal's two eyes: round marks that mirror each other, above a third. */
#pragma once

#include "close-up.h"
#include "head.h"

#define INK_EYE_PAIRS 6

typedef struct
{
  /* The left one in the picture comes first. */
  InkVec eyes[2];
  float merit;
  /* It was found as part of a cat's face. */
  gboolean is_cats;
} InkEyePair;

/* Writes the best, and returns how many there are. */
int ink_find_eye_pairs (const InkSitter *sitter, InkHead head, InkEyePair pairs[INK_EYE_PAIRS]);
