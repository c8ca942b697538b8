/* The picture at the size at which it is analysed. */
#pragma once

#include "analysis.h"
#include "reduced.h"

typedef struct
{
  /* How many of the picture's pixels one of the copy's is wide, but at least 1. At 0, the copy has
   * `automatic_pixels`; it never has more than `max_pixels`. */
  float scale, automatic_pixels, max_pixels;
  /* The scale may go down to 1/2. A cubic is sharper than lines, but overshoots at edges. */
  gboolean may_enlarge, by_lines;
  /* A dim photo is pushed, and faces that are lit from one side get light from the other. */
  gboolean is_relit;
} InkWorkingSize;

typedef struct
{
  /* NULL where it would be the picture itself. */
  InkReduced *reduced;
  float scale;
} InkWorkingCopy;

INK_DECLARE_ANALYSIS (working_copy, InkWorkingCopy, InkWorkingSize)

double ink_working_scale (InkWorkingSize size, int width, int height);

static inline const InkSource *
ink_working_source (const InkRun *run, InkWorkingSize size)
{
  const InkWorkingCopy *copy = ink_get_working_copy (run, size);

  return copy->reduced ? &copy->reduced->source : run->input;
}
