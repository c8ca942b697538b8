/* The network knows people. Around a pet it often has the right shape, but is only half sure. */
#pragma once

#include "grid.h"
#include "reduced.h"

/* From this chance, the network is certain of a place. */
#define INK_CERTAIN 0.97f

/* Lets the picture's colours and edges decide where the mask is unsure. */
InkGrid ink_mask_settle (InkJob *job, const InkReduced *picture, const InkGrid *mask);
/* Lowers a mask to `less`, but makes no small hole in it: a dark eye has a dark ground's colour. */
void ink_mask_cut (InkJob *job, const InkGrid *mask, const InkGrid *less);
/* Beside a portrait that it is certain of, what it is half sure of is mostly background. That is
 * taken from the mask, unless it has the subject's colours. A whole figure's legs are often as
 * unsure, so such a mask is left alone. */
void ink_mask_trim (InkJob *job, const InkReduced *picture, const InkGrid *mask);
/* Takes what is out of focus off the mask of a sharp subject, unless the network is certain. */
void ink_mask_drop_bokeh (InkJob *job, const InkReduced *picture, const InkGrid *mask);
