/* What is measured at every pixel, to judge the crests of its gradient by. */
#pragma once

#include "color-classes.h"
#include "edges/ridges.h"

#define INK_CREST_SIGMA 1.3f

typedef struct
{
  InkRidges *ridges;
  /* Opponent colours and alpha, smoothed a little and a lot. */
  InkColor *fine, *coarse;
  /* The mean strength of the finest detail nearby. */
  float *busyness;
} InkCues;

InkCues ink_cues_new (InkJob *job, const InkSource *picture);
void ink_cues_clear (InkCues *cues);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkCues, ink_cues_clear)
