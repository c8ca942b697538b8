/* An operation's filter with no GEGL around it. */
#pragma once

#include "entry.h"

typedef struct
{
  const guint8 *pixels;
  int width, height, bytes;
} BarePicture;

/* The picture goes to the filter's first two pads too. `out` receives RGBA, or is NULL to drop the
 * tiles. FALSE if the filter fails. */
gboolean run_bare (const InkEntry *entry, gconstpointer params, BarePicture picture,
                   void (*distribute) (int, InkWorkerFunc, gpointer), float *out);
