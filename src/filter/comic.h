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

/* Those of line-art or outline, whichever draws the lines. */
enum
{
  INK_COMIC_FIND,
  INK_COMIC_CHOOSE,
  INK_COMIC_PEN
};

/* With a depth, normal or ID pass as a side input, outline draws the lines. */
extern const InkFilter ink_comic;
