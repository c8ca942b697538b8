/* The state of a sketch while it is inked. */
#pragma once

#include "inking.h"

/* The canvas has this many cells for one of the traits'. */
#define INK_CANVAS_FINENESS 2

typedef struct
{
  InkJob *job;
  const InkInkingSettings *settings;
  const InkTraits *traits;
  /* The contrast that a line needs at each place. */
  InkGrid bar;
  /* Above 0 where a line would double one that is there. */
  InkGrid taken;
  /* Above 0 where there is ink; near the ink's edge, about the distance to that. */
  InkGrid canvas;
} InkArtist;

/* In the order of their use. Outlines are in the picture's pixels. */
void ink_artist_draw_outlines (InkArtist *artist, const InkStrokes *outlines);
void ink_artist_lay_masses (InkArtist *artist);
void ink_artist_draw_lines (InkArtist *artist);
