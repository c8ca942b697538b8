/* The crests of a picture's colour gradient, in three bytes a pixel. */
#pragma once

#include "line-map.h"
#include "source.h"
#include "tensor.h"

/* Both arrays are framed and indexed like an InkLineMap. */
typedef struct
{
  int width, height;
  gssize stride;
  /* Of every pixel, coded. A grey step's strength is its height, at any smoothing. */
  guint16 *strength;
  /* 0 off the crests. */
  guint8 *offset;
} InkRidges;

InkRidges *ink_ridges_new (InkJob *job, int width, int height);
void ink_ridges_free (gpointer ridges);
/* Stores a tile's crests. The tensor reaches one pixel past the tile. */
void ink_ridges_store (InkRidges *ridges, const InkTensor *tensor, InkRect tile,
                       InkScratch *scratch);
/* The crests of a picture after Gaussian smoothing. */
InkRidges *ink_ridges_find (InkJob *job, const InkSource *source, float sigma);

/* The code keeps the order of strengths, and their value within 0.4%. */
guint16 ink_strength_encode (float strength);
float ink_strength_decode (guint16 code);
