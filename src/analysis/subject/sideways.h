/* The network expects a body below a head, running on to the foot of the picture. A beast's lies
 * beside its head, and ends above the floor. With the picture on its side, it has no such bias. */
#pragma once

#include "glance.h"
#include "subject.h"

/* Takes the floor or a cushion out of an animal's mask. Unless that is sure, adds a missed back. */
void ink_mask_correct_sideways (InkJob *job, const InkPyramid *pyramid, InkSureness sureness,
                                const InkGrid *mask);
