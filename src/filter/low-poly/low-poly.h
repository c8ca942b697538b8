#pragma once

#include "filter.h"
#include "mesh/facets.h"

typedef enum
{
  INK_FILL_FLAT,
  INK_FILL_SMOOTH,
  INK_FILL_NONE,
} InkFill;

typedef struct
{
  InkFacetSettings facets;
  InkFill fill;
  float wire_width;
  InkColor wire_color;
  gboolean antialias;
  /* What `follow-scale` has multiplied the lengths by. */
  float scale;
} InkLowPolyParams;

/* The mask, if there is one, asks for more vertices where it is white. */
extern const InkFilter ink_low_poly;
