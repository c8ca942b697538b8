/* The network knows people. Around a pet it often has the right shape, but is only half sure. */
#pragma once

#include "grid.h"
#include "reduced.h"

/* Lets the picture's colours and edges decide where the mask is unsure. */
InkGrid ink_mask_settle (InkJob *job, const InkReduced *picture, const InkGrid *mask);
/* Beside a portrait that it is certain of, what it is half sure of is mostly background. That is
 * taken from the mask, unless it has the subject's colours. A whole figure's legs are often as
 * unsure, so such a mask is left alone. */
void ink_mask_trim (InkJob *job, const InkReduced *picture, const InkGrid *mask);
