/* What the subject's network is shown. The mask is as large as the pyramid's first level. */
#pragma once

#include "glance.h"
#include "head.h"

typedef enum
{
  INK_NOBODY,
  INK_PEOPLE_CLOSE,
  /* One at least has a small head. */
  INK_PEOPLE_FAR,
} InkPeople;

void ink_look_at_whole (InkJob *job, const InkPyramid *pyramid, const InkGrid *mask);
/* Corrects the mask by a look at its own box. */
void ink_look_closer (InkJob *job, const InkPyramid *pyramid, const InkGrid *mask);
/* Moves the mask by a share towards what it sees around a head. */
void ink_look_at_head (InkJob *job, const InkPyramid *pyramid, InkHead head, float share,
                       const InkGrid *mask);
/* The same for each head that is small in that box, as in a whole figure or a group. */
InkPeople ink_look_at_heads (InkJob *job, const InkPyramid *pyramid, const InkGrid *mask);
/* At the whole, with its left side or its right on top, and so many black pixels around it. */
void ink_look_from_side (InkJob *job, const InkPyramid *pyramid, int side, int margin,
                         const InkGrid *mask);
