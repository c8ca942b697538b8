/* The part of a picture that a hull goes around. */
#pragma once

#include "boundary.h"
#include "hull-filter.h"

/* Hull points count sixteenths of a pixel. */
#define INK_HULL_UNIT 16

typedef struct
{
  /* Each of its pixels is `factor` of the picture's wide. */
  InkMask mask;
  int factor;
  gboolean picture_is_opaque;
} InkShape;

InkShape *ink_shape_new (const InkRun *run);
void ink_shape_free (gpointer shape);

/* Points all along the shape's outlines, at most a mask pixel apart. */
InkPoints ink_shape_points (InkJob *job, const InkShape *shape, float min_size,
                            gboolean with_holes);
gboolean ink_shape_holds (InkPoint place, gconstpointer shape);
