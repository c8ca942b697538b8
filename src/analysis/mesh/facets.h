/* A mesh's colours, measured on the picture at full size. */
#pragma once

#include "bins.h"
#include "mesh/placement.h"
#include "palette.h"

typedef struct
{
  InkMeshSettings mesh;
  InkPaletteSettings palette;
} InkFacetSettings;

typedef struct
{
  const InkMesh *mesh;
  InkBins bins;
  /* Weighted by alpha. A triangle in the picture's empty parts has alpha 0. */
  InkColor *of_triangle, *of_vertex;
  /* If it has any colours, each triangle has one of them. */
  InkPalette palette;
} InkFacets;

INK_DECLARE_ANALYSIS (facets, InkFacets, InkFacetSettings)

static inline void
ink_facet_corners (const InkMesh *mesh, int triangle, InkPoint corner[3])
{
  for (int i = 0; i < 3; i++)
    corner[i] = ink_mesh_start (mesh, 3 * triangle + i);
}
