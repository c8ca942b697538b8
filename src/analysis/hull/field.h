/* The exact distance from each pixel to the nearest segment of some loops. */
#pragma once

#include "winding.h"

typedef struct
{
  InkRect area;
  /* Greater distances read as this one. */
  float reach;
  InkCrossings crossings;
  /* For each cell of the area, its run of the segments that can be nearest there. */
  InkSpan *cells;
  InkSegments segments;
} InkField;

InkField ink_field_new (InkJob *job, const InkPolylines *loops, float reach);
void ink_field_clear (InkField *field);
/* FALSE only if all of the tile is out of reach. */
gboolean ink_field_reaches (const InkField *field, InkRect tile);
/* Negative inside the loops. */
InkPlane ink_field_read (InkJob *job, const InkField *field, InkRect tile, InkScratch *scratch);
