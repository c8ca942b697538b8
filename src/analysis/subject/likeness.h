/* What the networks, which know only people, make of an animal's face. */
#pragma once

#include "close-up.h"
#include "head.h"

#define INK_LIKELY_PAIRS 3

/* What they add to the log of the odds that those eyes are a pet's. A person's they mostly rule
 * out. */
float ink_judge_likeness (const InkSitter *sitter, const InkVec eyes[2]);

/* Writes the eyes that the landmarks' network settles on, and returns how many pairs they are. They
 * are rough, but need not be plain marks, as in a black coat. */
int ink_find_likely_eyes (const InkSitter *sitter, InkHead head, InkVec pairs[INK_LIKELY_PAIRS][2]);
