#pragma once

#include "filter.h"
#include "style.h"

#define INK_MOST_VERTICES 250000

typedef enum
{
  INK_PLACEMENT_OPTIMIZED,
  INK_PLACEMENT_EDGES,
} InkPlacement;

typedef enum
{
  INK_FILL_FLAT,
  INK_FILL_SMOOTH,
  INK_FILL_NONE,
} InkFill;

typedef struct
{
  int vertices;
  InkPlacement placement;
  float regularity, even_share;
  int seed;
  InkFill fill;
  float wire_width;
  InkColor wire_color;
  gboolean antialias;
} InkLowPolyParams;

enum
{
  INK_LOW_POLY_SURVEY,
  INK_LOW_POLY_MESH,
  INK_LOW_POLY_FACETS
};

/* Its first side input, if any, asks for more vertices where it is white. */
extern const InkFilter ink_low_poly;
