#pragma once

#include "filter.h"
#include "style.h"

typedef enum
{
  INK_POINTS_ALPHA,
  INK_POINTS_BRIGHTNESS,
  INK_POINTS_EDGES,
  INK_POINTS_SELECTION,
} InkHullSource;

typedef enum
{
  INK_SHADING_BAND,
  INK_SHADING_GRADIENT,
  INK_SHADING_CONTOURS,
  INK_SHADING_STICKER,
  INK_SHADING_MASK,
} InkShading;

typedef enum
{
  INK_SIDE_OUTSIDE,
  INK_SIDE_INSIDE,
  INK_SIDE_BOTH,
} InkShadingSide;

typedef struct
{
  InkHullSource source;
  float threshold, color_tolerance, detail, min_size;
  float concavity;
  gboolean separate;
  float group_distance;
  gboolean holes;
  float offset, smoothing;
  InkShading shading;
  InkShadingSide side;
  float thickness, spacing;
  int rings;
  InkColor ink, background, sticker_color;
  gboolean keep_picture;
  float tolerance;
  /* For the procedure. */
  gboolean grow_canvas;
} InkHullParams;

enum
{
  INK_HULL_SHAPE,
  INK_HULL_POLYGONS,
  INK_HULL_OUTLINE
};

/* The run's points, if it has any, stand in for the source. Its first side input is the selection.
 */
extern const InkFilter ink_hull_filter;
