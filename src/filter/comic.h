#pragma once

#include "color-distort.h"
#include "hatch.h"
#include "line-art.h"
#include "outline.h"
#include "sketch.h"
#include "toon.h"

typedef enum
{
  INK_COLORING_TOON,
  INK_COLORING_DISTORTED,
  INK_COLORING_WATERCOLOR,
} InkColoring;

typedef enum
{
  INK_LINES_OF_CONTOURS,
  INK_LINES_OF_SKETCH,
} InkLineSource;

typedef enum
{
  INK_PART_NONE,
  INK_PART_CONTOURS,
  INK_PART_OTHERS,
} InkComicPart;

typedef struct
{
  gboolean has_color, has_hatching, has_lines;
  InkColoring coloring;
  InkLineSource line_source;
  /* These go to each part that has them. */
  int levels, seed;
  float detail, lift, mask_strength;
  InkStyle style;
  /* What `follow-scale` has multiplied the lengths by. */
  float scale;
  InkComicPart in_pixels;

  InkToonParams toon;
  InkColorDistortParams distort;
  InkHatchParams hatch;
  InkLineArtParams line_art;
  InkSketchParams sketch;
  InkOutlineParams outline;
} InkComicParams;

/* With a depth, normal or ID pass as an aux input, outline draws the lines. */
extern const InkFilter ink_comic;
