#pragma once

#include "filter.h"
#include "hull/hull-outline.h"
#include "style.h"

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
  InkHullPolygonSettings polygons;
  float offset, smoothing;
  InkShading shading;
  InkShadingSide side;
  float thickness, spacing;
  int rings;
  InkColor ink, background, sticker_color;
  gboolean keep_picture;
  float tolerance, bleed;
  gboolean has_artwork, has_marks, clips;
  /* For the procedure. */
  gboolean grow_canvas;
} InkHullParams;

/* The run's points, if it has any, stand in for the source. Its mask is the selection. */
extern const InkFilter ink_hull_filter;

void ink_hull_trace (const InkRun *run, const InkPolylines *loops, InkDrawing *drawing);
