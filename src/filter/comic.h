#pragma once

#include "color-distort.h"
#include "hatch.h"
#include "line-art.h"
#include "outline.h"
#include "toon.h"

typedef enum
{
  INK_COLORING_TOON,
  INK_COLORING_DISTORTED,
} InkColoring;

typedef struct
{
  gboolean has_color, has_hatching, has_lines;
  InkColoring coloring;
  /* These go to each part that has them. */
  int levels, seed;
  float detail;
  InkStyle style;

  InkToonParams toon;
  InkColorDistortParams distort;
  InkHatchParams hatch;
  InkLineArtParams line_art;
  InkOutlineParams outline;
} InkComicParams;

/* With a depth, normal or ID pass as an aux input, outline draws the lines. */
extern const InkFilter ink_comic;
