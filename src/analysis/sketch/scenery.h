/* A picture without a subject falls into areas, such as a roof or a tree. Like a garment, each has
 * one tone. */
#pragma once

#include "figure.h"

/* As large as the photo's cues. None has cells unless the figure has a motif. */
typedef struct
{
  /* The photo's tone, well exposed; and that of the wider surroundings. */
  InkGrid tone, around;
  /* One value for each area, which is lighter where that matters less. 1 on a face. */
  InkGrid area_tone;
  /* The share of the paper that hatching covers. */
  InkGrid hatching;
  /* Its `hair` is leaves, grass and fur, which get strokes for hatching. Only without a figure. */
  InkGrain grain;
} InkScenery;

INK_DECLARE_ANALYSIS (scenery, InkScenery, InkFigureSettings)

/* A darker garment or area is hatched, and so much of it at least. */
#define INK_HATCHED_TONE 0.5f
#define INK_LIGHTEST_HATCH 0.16f
