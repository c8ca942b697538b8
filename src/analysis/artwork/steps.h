/* The steps from a picture of flat art to labels. Colours are those of ink_ycc(). */
#pragma once

#include "areas.h"
#include "palette.h"
#include "raster.h"

/* The colours that the art was made with. Transparency is one of them. */
typedef struct
{
  int count;
  InkColor color[INK_MAX_COLORS];
  /* Weighted by alpha, in steps of 1/255; and the pixels that each has, roughly. */
  InkColor rgba[INK_MAX_COLORS];
  float area[INK_MAX_COLORS];
  /* How far pixels beside an edge stray from their colour. */
  float ringing;
  /* The pixels that an edge takes to get from one colour to the other: 0 without antialiasing. */
  float edge_width;
  /* Then the colours only stand for many more. */
  gboolean is_photo;
} InkSwatches;

/* How much of a thin shape's hue JPEG may have mixed with its ground's. */
static inline float
ink_swatches_bleeding (const InkSwatches *swatches)
{
  return MIN (swatches->ringing / 6, 0.7f);
}

/* A photo gets `photo_colors`. */
InkSwatches ink_swatches_find (InkJob *job, const InkRaster *raster, int photo_colors);
/* For each pixel, the index of the colour that has most of it. For g_free(). */
guint8 *ink_raster_label (InkJob *job, const InkRaster *raster, const InkSwatches *swatches);
/* Gives pieces that noise explains to their neighbours. They are sought where `is_mixed`. */
void ink_raster_drop_crumbs (InkJob *job, const InkRaster *raster, const InkSwatches *swatches,
                             guint8 *labels, guint8 *is_mixed);
