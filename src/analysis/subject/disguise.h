/* The subject's network is far surer of a pet whose face has the colour of skin. */
#pragma once

#include "grid.h"
#include "reduced.h"

/* Replaces the mask with what it sees then. Returns FALSE, and leaves the mask, if there is no pet.
 */
gboolean ink_mask_find_pets (InkJob *job, const InkReduced *picture, const InkGrid *mask);
