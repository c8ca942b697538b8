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
};

typedef struct
{
  /* In degrees. */
  float crease_angle;
  /* The smallest break in depth, in pixels: as if the step were seen from the side. */
  float min_step;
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
