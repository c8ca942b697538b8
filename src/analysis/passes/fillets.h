/* Rounded edges: narrow bands in which the normal turns one way, between two calmer faces. */
#pragma once

#include "detect.h"
#include "polyline.h"

/* As a setting, and once that has followed the picture's size. */
#define INK_MAX_FILLET_WIDTH 128
#define INK_WIDEST_FILLET 256.0f
/* Wider ones have a search of their own, which would pass over small faces. */
#define INK_NARROW_FILLET 27.0f

/* Adds the pixels along their ridges, where half of the turn is made. */
void ink_fillets_detect (InkJob *job, const InkPasses *passes, InkDetection detection,
                         InkLineMap *flags);

/* A line of sight through a pixel. */
typedef struct
{
  const InkPixels *normals;
  int x, y;
  /* From the pixel's middle; and a unit vector. */
  InkVec from, way;
} InkCut;

/* The normal so far along it. */
InkColor ink_cut_sample (const InkCut *cut, float distance);
/* How far along it the ridge of a fillet lies; NaN if it starts in none. It ends at the silhouettes
 * in `flags`. The normals reach ink_fillet_reach() around it. */
float ink_cut_find_ridge (const InkCut *cut, InkDetection detection, const InkLineMap *flags,
                          gboolean *is_faint);

static inline InkDetection
ink_narrow_fillets (InkDetection detection)
{
  detection.fillet_width = MIN (detection.fillet_width, INK_NARROW_FILLET);
  return detection;
}

static inline int
ink_fillet_reach (InkDetection detection)
{
  return (int)(0.9f * detection.fillet_width) + 8;
}
