/* What a sketch could draw, before anything is chosen: dark lines, dark spots and dark areas.
 * Contrasts are natural logs of ratios, so they are alike in light and in shade. Lengths are cells
 * of the working copy.
 *
 * The constants of this folder were chosen by eye, on the sheet of tests/bench/sketches.py. */
#pragma once

#include "flow.h"
#include "strokes.h"

typedef struct
{
  /* Above 1, fewer and larger things are drawn. */
  float size;
} InkPhotoCueSettings;

typedef struct
{
  /* How many pixels of the picture a cell is wide. */
  float scale;
  /* The log of the tone. */
  InkGrid light;
  /* As in InkTones, but even within each smooth area: a vignette has no border to draw. */
  InkGrid value;
  /* How much darker a place is than the sides of the line through it. */
  InkGrid valley;
  /* How much darker it is than all around it: as a pupil is, and as an eye's socket is. */
  InkGrid spot, hollow;
  /* From 0 where the picture is blurred to 1 near a sharp edge. */
  InkGrid focus;
  /* The contrast of fur, grass or grain that goes on in all directions. */
  InkGrid texture;
  /* The least of that in the picture. */
  float noise;
  /* The middles of the dark lines, and of thin light ones. A point's weight is its contrast. */
  InkStrokes *dark_lines, *light_lines;
} InkPhotoCues;

INK_DECLARE_ANALYSIS (photo_cues, InkPhotoCues, InkPhotoCueSettings)

InkFlowSettings ink_photo_cues_flow (const InkPhotoCueSettings *settings);
/* The smoothed lines along the crests of a contrast, in pieces of at least `shortest` cells. */
InkStrokes *ink_link_crests (InkJob *job, const InkGrid *contrast, const InkVec *across,
                             int shortest);
/* Sets `valley` and the lines from `light`. */
void ink_photo_cues_find_lines (InkJob *job, InkPhotoCues *cues, const InkVec *across);
