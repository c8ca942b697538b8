/* Pushing an underexposed photo, as a lab pushes film. The networks, and all that is judged by a
 * colour, expect a photo that has highlights. */
#pragma once

#include "reduced.h"

/* What the colours are to be multiplied by. It is 1 for nearly all photos, and raises no highlight
 * above `ceiling`. `picture` may be NULL. */
float ink_push_needed (InkJob *job, const InkReduced *picture, float ceiling);
void ink_push (InkJob *job, const InkReduced *picture, float gain);
