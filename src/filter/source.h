/* Reading a picture into planes. */
#pragma once

#include "plane.h"

typedef enum
{
  /* Perceptual and not weighted by alpha: bytes as they are stored, or RGBA floats. */
  INK_FETCH_BYTES,
  INK_FETCH_FLOATS,
} InkFetch;

typedef struct InkSource InkSource;
struct InkSource
{
  int width, height;
  /* 1 to 4 if it is stored as Y, YA, RGB or RGBA bytes; else 0. */
  int bytes;
  /* Copies a rectangle that lies inside the picture. Any thread may call it. */
  void (*fetch) (const InkSource *source, InkRect rect, InkFetch as, gpointer out);
};

/* Perceptual R, G and B weighted by alpha, and alpha. All finite. */
typedef struct
{
  InkPlane plane[4];
  /* 3 if every pixel is opaque, so that alpha can be passed over; else 4. */
  int channels;
} InkPixels;

/* Perceptual values are mixed with these weights for luminance. */
extern const float ink_luma[3];

static inline InkRect
ink_source_rect (const InkSource *source)
{
  return (InkRect){ 0, 0, source->width, source->height };
}

/* Reads a rectangle that meets the picture; the border pixels repeat outside it. A NaN or infinite
 * pixel takes the mean of its sound neighbours, for which one more pixel all round is fetched. */
InkPixels ink_source_read (const InkSource *source, InkRect rect, InkScratch *scratch);

InkPixels ink_pixels_new (InkScratch *scratch, InkRect rect, int channels);
void ink_pixels_extend (const InkPixels *pixels, InkRect known);
/* A plane that is a weighted sum of R, G and B. */
InkPlane ink_pixels_mix (const InkPixels *pixels, const float weight[3], InkScratch *scratch);
/* Writes a part as RGBA that is no longer weighted by alpha. */
void ink_pixels_write (const InkPixels *pixels, InkRect rect, float *out);
