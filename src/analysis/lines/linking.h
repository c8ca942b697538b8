/* From a thin map to strokes. */
#pragma once

#include "strokes.h"

/* Lengths in pixels, each `base` + `per_weight` · the weight at the junction. */
typedef struct
{
  float base, per_weight;
} InkReach;

typedef struct
{
  /* A dead end shorter than this is a whisker, and is left out. */
  InkReach whisker;
  /* Junctions closer than this are one crossing. */
  InkReach crossing;
} InkLinking;

/* Links a thin map's pixels into strokes that go straight on through junctions. */
InkStrokes *ink_strokes_link (InkJob *job, const InkLineMap *map, InkLinking linking);
