/* A copy of a picture in bytes, and what is asked of its colours. */
#pragma once

#include "job.h"
#include "source.h"

#include <math.h>

/* R, G and B weighted by alpha, and alpha, from the lowest byte up. */
typedef guint32 InkPacked;

typedef struct
{
  InkPacked *at;
  int width, height;
  /* How many of the picture's pixels one of these is wide. */
  int factor;
} InkRaster;

/* Of at most so many pixels. What is as opaque as the picture gets is opaque. */
InkRaster ink_raster_read (InkJob *job, const InkSource *source, double max_pixels);
/* Makes it smaller by a whole factor. */
void ink_raster_shrink (InkJob *job, InkRaster *raster, int factor);

/* The border repeats. */
static inline InkPacked
ink_raster_at (const InkRaster *raster, int x, int y)
{
  return raster->at[(gsize)CLAMP (y, 0, raster->height - 1) * raster->width
                    + CLAMP (x, 0, raster->width - 1)];
}

static inline InkColor
ink_unpack (InkPacked pixel)
{
  return (InkColor){ (float)(pixel & 255), (float)(pixel >> 8 & 255), (float)(pixel >> 16 & 255),
                     (float)(pixel >> 24) };
}

/* Y, Cb, Cr and alpha, in steps of 1/255. JPEG keeps the first far better than the next two. */
static inline InkColor
ink_ycc (InkColor rgba)
{
  float y = 0.299f * rgba[0] + 0.587f * rgba[1] + 0.114f * rgba[2];

  return (InkColor){ y, 0.564f * (rgba[2] - y), 0.713f * (rgba[0] - y), rgba[3] };
}

static inline InkColor
ink_raster_color (const InkRaster *raster, int x, int y)
{
  return ink_ycc (ink_unpack (ink_raster_at (raster, x, y)));
}

static inline float
ink_color_distance (InkColor one, InkColor other)
{
  return sqrtf (ink_color_squared (one - other));
}

/* How much of `color` a pixel has that is mixed of that and `ground`, from 0 to 1. */
static inline float
ink_share_of (InkColor pixel, InkColor color, InkColor ground)
{
  InkColor weighted = (color - ground) * (InkColor){ 1, 0.04f, 0.04f, 1 };
  float share =
      ink_color_dot (pixel - ground, weighted) / (ink_color_dot (color - ground, weighted) + 1e-6f);

  return CLAMP (share, 0.0f, 1.0f);
}

/* How far a pixel is from all mixtures of two colours. Its hue may have been mixed in another ratio
 * than its lightness, by up to `bleeding`. */
static inline float
ink_off_mixture (InkColor pixel, InkColor color, InkColor ground, float bleeding)
{
  const InkColor hue = { 0, 1, 1, 0 };
  InkColor step = color - ground;
  float share = ink_share_of (pixel, color, ground),
        slip = ink_color_dot (pixel - ground, step * hue) / (ink_color_squared (step * hue) + 1e-6f)
               - share;

  slip = CLAMP (slip, MAX (-bleeding, -share), MIN (bleeding, 1 - share));
  return ink_color_distance (pixel, ground + step * share + step * hue * slip);
}

/* The colours on both sides of the edge that a pixel is on. */
typedef struct
{
  InkColor own, ends[2];
  /* One step across the edge, and how much the colour changes in that. */
  int dx, dy;
  float slope;
  /* How many lead to each end: forwards, and back. */
  int steps[2];
} InkCrossSection;

InkCrossSection ink_raster_cross (const InkRaster *raster, int x, int y);
