/* Showing a network a part of a picture. */
#pragma once

#include "network.h"
#include "polyline.h"
#include "reduced.h"

#define INK_PYRAMID_LEVELS 5

/* A picture at halving sizes. Places count the first level's pixels. */
typedef struct
{
  InkReduced *levels[INK_PYRAMID_LEVELS];
  /* How many of the picture's pixels one of the first level's is wide. */
  float scale;
} InkPyramid;

InkPyramid ink_pyramid_new (InkJob *job, const InkSource *picture, double max_pixels);
/* Brightens a dim photo's, and returns the gain; see push.h. */
float ink_pyramid_push (InkJob *job, const InkPyramid *pyramid, float ceiling);
void ink_pyramid_clear (InkPyramid *pyramid);

/* A parallelogram, from its first corner. */
typedef struct
{
  InkVec corner, across, down;
} InkGlance;

/* `right` is a unit vector. */
static inline InkGlance
ink_glance_square (InkVec centre, float side, InkVec right)
{
  InkVec across = ink_times (right, side), down = { -across.y, across.x };

  return (InkGlance){ ink_minus (centre, ink_times (ink_plus (across, down), 0.5f)), across, down };
}

static inline InkGlance
ink_glance_mirrored (InkGlance glance)
{
  return (InkGlance){ ink_plus (glance.corner, glance.across), ink_times (glance.across, -1),
                      glance.down };
}

/* Of a place in the network's input, which is `size` pixels wide. */
static inline InkVec
ink_glance_place (InkGlance glance, InkVec at, int size)
{
  return ink_plus (glance.corner, ink_plus (ink_times (glance.across, at.x / (float)size),
                                            ink_times (glance.down, at.y / (float)size)));
}

/* What is clear is seen as a light grey. */
static inline InkColor
ink_glance_color (InkColor weighted)
{
  return weighted + 0.8f * (1 - weighted[3]);
}

/* Writes `size` rows of `size` colours. */
void ink_glance_read (const InkPyramid *pyramid, InkGlance glance, int size, InkColor *colors);

/* The outputs of the landmarks' network. */
enum
{
  INK_MESH_POINTS,
  INK_MESH_LIPS,
  INK_MESH_EYES,
  INK_MESH_IRISES = INK_MESH_EYES + 2,
  INK_MESH_IS_FACE = INK_MESH_IRISES + 2
};

/* Runs the network on that part, with tones from `black` to 1. Returns the run's memory, which is
 * the scratch's; or NULL if the job has stopped. */
const float *ink_glance (InkJob *job, const InkNetwork *network, const InkPyramid *pyramid,
                         InkGlance glance, float black, InkScratch *scratch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkPyramid, ink_pyramid_clear)
