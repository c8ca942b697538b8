/* What is measured at every pixel, to judge the crests of its gradient by. */
#pragma once

#include "palette.h"
#include "polyline.h"
#include "ridges.h"

typedef struct
{
  InkRidges *ridges;
  /* Opponent colours and alpha, smoothed a little and a lot. */
  InkTone *fine, *coarse;
  /* The mean strength of the finest detail nearby. */
  float *busyness;
  /* The unit vector across the edge. */
  InkVec *across;
} InkCues;

InkCues ink_cues_new (InkJob *job, const InkSource *picture);
void ink_cues_clear (InkCues *cues);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkCues, ink_cues_clear)
