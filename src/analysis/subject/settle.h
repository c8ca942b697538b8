/* The network knows people. Around a pet it often has the right shape, but is only half sure. */
#pragma once

#include "grid.h"
#include "portable.h"
#include "reduced.h"

/* From this chance, the network is certain of a place. */
#define INK_CERTAIN 0.97f

/* No chance counts as less than `least`. */
static inline float
ink_log_odds (float chance, float least)
{
  return ink_log ((chance + least) / (1 + least - chance));
}

/* The area that the network is unsure of, over the subject's. It is infinite for a mask of nearly
 * nothing, or of nearly all. */
double ink_mask_doubt (InkJob *job, const InkGrid *mask);
/* Lets the picture's colours and edges decide where the mask is unsure. */
InkGrid ink_mask_settle (InkJob *job, const InkReduced *picture, const InkGrid *mask);
/* Lowers a mask to `less`, but makes no small hole in it: a dark eye has a dark ground's colour. */
void ink_mask_cut (InkJob *job, const InkGrid *mask, const InkGrid *less);
/* Beside a portrait that it is certain of, what it is half sure of is mostly background. That is
 * taken from the mask, unless it has the subject's colours. Any other mask is left alone. */
void ink_mask_trim (InkJob *job, const InkReduced *picture, const InkGrid *mask);
/* Takes what is out of focus off the mask of a sharp subject, unless the network is certain. */
void ink_mask_drop_bokeh (InkJob *job, const InkReduced *picture, const InkGrid *mask);
/* Whether all of it is out of focus, beside something sharp. */
gboolean ink_mask_is_bokeh (InkJob *job, const InkReduced *picture, const InkGrid *mask);
/* Where the mask is unsure, its border moves onto the picture's edges. */
void ink_mask_snap (InkJob *job, const InkReduced *picture, const InkGrid *mask);
