/* Reading a picture into planes. */
#pragma once

#include "plane.h"

typedef enum
{
  /* Perceptual and not weighted by alpha: bytes as they are stored, or RGBA floats. */
  INK_FETCH_BYTES,
  INK_FETCH_FLOATS,
  /* The numbers that are stored, as floats, with no conversion of colour or tone. */
  INK_FETCH_DATA,
} InkFetch;

typedef struct InkSource InkSource;
struct InkSource
{
  int width, height;
  /* 1 to 4 if it is stored as Y, YA, RGB or RGBA bytes; else 0. */
  int bytes;
  /* 1 to 4 for data of Y, YA, RGB or RGBA. */
  int data_channels;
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

/* Writes a rectangle inside the picture as RGBA that is not weighted by alpha, in rows that are
 * `stride` floats apart. */
void ink_source_copy (const InkSource *source, InkRect rect, InkScratch *scratch, float *out,
                      gssize stride);

/* A render pass's numbers, pixel after pixel. */
typedef struct
{
  const float *values;
  InkRect rect;
  int channels;
} InkData;

/* Reads a rectangle that lies inside the picture. */
InkData ink_source_read_data (const InkSource *source, InkRect rect, InkScratch *scratch);

static inline const float *
ink_data_at (const InkData *data, int x, int y)
{
  return data->values
         + ((gssize)(y - data->rect.y) * data->rect.width + (x - data->rect.x)) * data->channels;
}

/* A pixel's R, G, B or A. */
static inline float
ink_data_channel (const InkData *data, const float *pixel, int channel)
{
  if (channel == 3)
    return data->channels % 2 ? 1 : pixel[data->channels - 1];
  return pixel[data->channels < 3 ? 0 : channel];
}

InkPixels ink_pixels_new (InkScratch *scratch, InkRect rect, int channels);
void ink_pixels_extend (const InkPixels *pixels, InkRect known);
/* A plane that is a weighted sum of R, G and B. */
InkPlane ink_pixels_mix (const InkPixels *pixels, const float weight[3], InkScratch *scratch);
/* Several such planes, in one pass over the pixels. */
void ink_pixels_mix_each (const InkPixels *pixels, const float (*weights)[3], int count,
                          InkPlane *mixed, InkScratch *scratch);

/* Writes a part as RGBA that is no longer weighted by alpha. */
void ink_pixels_write (const InkPixels *pixels, InkRect rect, float *out);
