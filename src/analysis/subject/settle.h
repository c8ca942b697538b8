/* The network knows people. Around a pet it often has the right shape, but is only half sure. */
#pragma once

#include "grid.h"
#include "reduced.h"

/* Lets the picture's colours and edges decide where the mask is unsure. */
InkGrid ink_mask_settle (InkJob *job, const InkReduced *picture, const InkGrid *mask);
