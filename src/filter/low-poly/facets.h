/* A mesh's colours, measured on the picture at full size. */
#pragma once

#include "bins.h"
#include "filter.h"
#include "mesh.h"

typedef float InkRgba __attribute__ ((vector_size (16)));

typedef struct
{
  const InkMesh *mesh;
  InkBins bins;
  /* Weighted by alpha. A triangle in the picture's empty parts has alpha 0. */
  InkRgba *of_triangle, *of_vertex;
} InkFacets;

InkFacets *ink_facets_new (const InkRun *run, const InkMesh *mesh);
void ink_facets_free (gpointer facets);

static inline void
ink_facet_corners (const InkMesh *mesh, int triangle, InkPoint corner[3])
{
  for (int i = 0; i < 3; i++)
    corner[i] = ink_mesh_start (mesh, 3 * triangle + i);
}
