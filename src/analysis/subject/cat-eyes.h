/* The face finder makes little of a cat, so its eyes are sought all over the animal. */
#pragma once

#include "eye-pairs.h"

#define INK_CAT_PAIRS 2

/* Writes the best, and returns how many there are. */
int ink_find_cats_eyes (const InkSitter *sitter, InkEyePair pairs[INK_CAT_PAIRS]);
