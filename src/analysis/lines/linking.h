/* From a thin map to strokes. */
#pragma once

#include "strokes.h"

/* In pixels. */
typedef struct
{
  /* A dead end shorter than this is a whisker, and is left out. */
  float whisker;
  /* Junctions closer than this are one crossing. */
  float crossing;
} InkLinking;

/* Links a thin map's pixels into strokes that go straight on through junctions. */
InkStrokes *ink_strokes_link (InkJob *job, const InkLineMap *map, InkLinking linking);
