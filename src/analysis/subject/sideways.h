/* The network expects a body below a head, running on to the foot of the picture. A beast's lies
 * beside its head, and ends above the floor. With the picture on its side, it has no such bias. */
#pragma once

#include "glance.h"
#include "grid.h"

/* Takes the floor or a cushion out of an animal's mask. Unless it `is_sure`, adds a missed back. */
void ink_mask_correct_sideways (InkJob *job, const InkPyramid *pyramid, gboolean is_sure,
                                const InkGrid *mask);
