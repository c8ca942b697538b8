/* Concave hulls. */
#pragma once

#include "polyline.h"
#include "predicates.h"

typedef struct
{
  /* From 0 for the convex hull to 1 for the tightest. */
  float concavity;
  /* Points count this many units to a pixel. */
  int unit;
  /* In units. Points this close together stand for an unbroken outline, which is never opened. */
  double spacing;
  /* In units. Above 0, points that no chain of shorter steps joins get hulls of their own. */
  double group_distance;
  gboolean has_holes;
  /* Whether a place is part of the shape although no point lies there. May be NULL. */
  gboolean (*is_solid) (InkPoint place, gconstpointer data);
  gconstpointer data;
} InkHullOptions;

/* Adds loops in pixels: simple polygons of positive orientation that hold every point, and their
 * holes. Points that span no area give a loop of one or two. Reorders the points. */
void ink_hull (InkJob *job, InkPoint *points, gsize count, const InkHullOptions *options,
               InkPolylines *loops);
