/* The hull around a shape, and the outline at some distance from it. */
#pragma once

#include "field.h"
#include "shape.h"

typedef struct
{
  InkShapeSettings shape;
  float min_size, concavity;
  gboolean separate;
  float group_distance;
  gboolean holes;
} InkHullPolygonSettings;

typedef struct
{
  InkHullPolygonSettings polygons;
  float offset, smoothing;
  /* How far from the outline its distance is wanted. */
  float reach;
} InkHullOutlineSettings;

typedef struct
{
  InkPolylines loops;
  InkField field;
} InkHullOutline;

INK_DECLARE_ANALYSIS (hull_polygons, InkPolylines, InkHullPolygonSettings)
INK_DECLARE_ANALYSIS (hull_outline, InkHullOutline, InkHullOutlineSettings)
