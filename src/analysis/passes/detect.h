/* Finding where a pixel's right or lower neighbour lies on another surface. */
#pragma once

#include "line-map.h"
#include "pass.h"

/* What found a line pixel. */
enum
{
  INK_BY_DEPTH = 1,
  INK_BY_NORMAL = 2,
  INK_BY_ID = 4,
  INK_IS_SILHOUETTE = 8,
  INK_IS_FILLET = 16,
  /* Alone, it is a crease only as a part of a line that is one elsewhere. */
  INK_IS_FAINT = 32,
  /* Of a fillet that only the search for wide ones has found. */
  INK_IS_WIDE = 64,
};

/* Of the crease angle. */
#define INK_FAINT_SHARE 0.65f

typedef struct
{
  /* In degrees. */
  float crease_angle;
  /* The smallest break in depth, in pixels: as if the step were seen from the side. */
  float min_step;
  /* The widest rounded edge that gets a line, in pixels. */
  float fillet_width;
} InkDetection;

typedef struct
{
  /* Its weights are the flags above. */
  InkLineMap *flags;
  /* Indexed like that map, for its line pixels: from 0 for the nearest to 255. May be NULL. */
  guint8 *farness;
} InkPassLines;

void ink_passes_detect (InkJob *job, const InkPasses *passes, InkDetection detection,
                        InkPassLines *lines);
