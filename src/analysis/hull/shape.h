/* The part of a picture that a hull goes around. */
#pragma once

#include "analysis.h"
#include "boundary.h"

typedef enum
{
  INK_POINTS_ALPHA,
  INK_POINTS_BRIGHTNESS,
  INK_POINTS_EDGES,
  INK_POINTS_SELECTION,
  /* The layer's own transparency, else what is no plain ground, or the subject of a photo. */
  INK_POINTS_SUBJECT,
} InkHullSource;

typedef struct
{
  InkHullSource source;
  float threshold, color_tolerance, detail;
} InkShapeSettings;

/* Hull points count sixteenths of a pixel. */
#define INK_HULL_UNIT 16

typedef struct
{
  /* Each of its pixels is `factor` of the picture's wide. */
  InkMask mask;
  int factor;
  /* Whether a sticker has to cut the picture at its outline; and whether the shape is the run's
   * subject, which can be lifted off its background instead. */
  gboolean picture_is_opaque, is_subject;
} InkShape;

INK_DECLARE_ANALYSIS (shape, InkShape, InkShapeSettings)

/* Points all along the shape's outlines, at most a mask pixel apart. */
InkPoints ink_shape_points (InkJob *job, const InkShape *shape, float min_size,
                            gboolean with_holes);
gboolean ink_shape_holds (InkPoint place, gconstpointer shape);
