/* Lowering a mesh's colour error by moving vertices and flipping edges. */
#pragma once

#include "mesh.h"
#include "sums.h"

typedef struct
{
  InkMesh *mesh;
  InkSums sums;
  /* The vertices before this one are the frame's corners and the silhouette, and stay. */
  int first_free;
  /* What a unit of ink_sliverness() costs, in squared error. */
  double sliver_cost;
  guint32 seed;
  InkJob *job;
  /* The sum of each half-edge, as ink_refiner_sum_edges() left it. */
  InkSum *of_edge;
  guint8 *may_flip;
  /* For each vertex, and one more. */
  int *wave, *wave_end, *by_wave;
} InkRefiner;

InkRefiner ink_refiner_new (InkJob *job, const InkSurvey *survey, InkMesh *mesh, guint32 seed);
void ink_refiner_clear (InkRefiner *refiner);

/* Calls `func` for each index below `count`, in parallel, some dozens to a task. */
void ink_refiner_for_each (InkRefiner *refiner, int count,
                           void (*func) (InkRefiner *refiner, int index, gpointer data),
                           gpointer data);
void ink_refiner_sum_edges (InkRefiner *refiner);

/* 0 for an equilateral triangle, and without bound for a flat one. */
static inline double
ink_sliverness (InkPoint a, InkPoint b, InkPoint c)
{
  double squares = (double)(ink_distance_squared (a, b) + ink_distance_squared (b, c)
                            + ink_distance_squared (c, a));

  return squares / (3.4641016 * (double)ink_orientation (a, b, c)) - 1;
}

/* What the search raises. */
static inline double
ink_triangle_score (const InkRefiner *refiner, InkSum sum, InkPoint a, InkPoint b, InkPoint c)
{
  return ink_sum_explained (sum) - refiner->sliver_cost * ink_sliverness (a, b, c);
}

/* Tries each vertex at a few places, up to `reach` times its edges' length away. */
void ink_refine_vertices (InkRefiner *refiner, float reach);
void ink_refine_edges (InkRefiner *refiner);
