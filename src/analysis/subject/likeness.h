/* What the networks, which know only people, make of an animal's face. */
#pragma once

#include "eye-pairs.h"

#define INK_LIKELY_PAIRS 3

/* From -1 to 1, for a face with those eyes. Most pets' are above 0. */
float ink_judge_likeness (const InkSitter *sitter, const InkVec eyes[2]);

/* Adds the eyes that the landmarks' network settles on to the `count` pairs, and returns the new
 * count. They are rough and have no merit, but need not be plain marks, as in a black coat. */
int ink_add_likely_pairs (const InkSitter *sitter, InkHead head, InkEyePair *pairs, int count);
