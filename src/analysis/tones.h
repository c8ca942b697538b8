/* A photo's tones as an artist sees them, whatever its exposure: from its own black to its own
 * white, with the subject in the middle. */
#pragma once

#include "grid.h"
#include "working-copy.h"

typedef struct
{
  /* 0 at the picture's black, and 1 at the subject's middle tone. Transparency is paper. */
  InkGrid tone;
  /* The same, but lighter where there is colour: brown skin and red cloth are not black. */
  InkGrid value;
  /* The tone of the picture's white. */
  float white;
  /* The picture's own values at its black, at the subject's middle tone and at its white. */
  float levels[3];
} InkTones;

INK_DECLARE_ANALYSIS (tones, InkTones, InkWorkingSize)
