/* An editable triangle mesh over a convex polygon.
 *
 * Triangle t owns the half-edges 3t, 3t + 1 and 3t + 2, and has a positive orientation. An edit
 * renumbers the half-edges of the triangles that it touches, and no others.
 */
#pragma once

#include "predicates.h"

#define INK_NONE (-1)

typedef struct
{
  int vertices, edges, room;
  /* For each vertex: its place, and a half-edge that starts there. */
  InkPoint *point;
  int *leaving;
  /* For each half-edge: its start; the one that runs back, or INK_NONE on the border; and
   * whether it must not be flipped. */
  int *origin, *twin;
  guint8 *fixed;

  int *unchecked;
  int last_found;
} InkMesh;

/* The Delaunay mesh of a strictly convex polygon of positive orientation, with room for more
 * vertices. */
InkMesh *ink_mesh_new (InkJob *job, const InkPoint *polygon, int corners, int room);
void ink_mesh_free (gpointer mesh);

/* Keeps the mesh Delaunay, but for fixed sides. Returns the vertex at that place, new or old;
 * or INK_NONE if it lies outside or the mesh is full. */
int ink_mesh_insert (InkMesh *mesh, InkPoint point);
/* Many at once, in an order that is fast whatever theirs is. */
void ink_mesh_insert_all (InkJob *job, InkMesh *mesh, const InkPoint *points, gsize count);

/* These two flip nothing. The new triangles must have positive orientations. */
int ink_mesh_split_triangle (InkMesh *mesh, int triangle, InkPoint point);
int ink_mesh_split_edge (InkMesh *mesh, int edge, InkPoint point);

gboolean ink_mesh_can_flip (const InkMesh *mesh, int edge);
void ink_mesh_flip (InkMesh *mesh, int edge);
gboolean ink_mesh_is_delaunay (const InkMesh *mesh, int edge);
/* Moves a vertex unless a triangle would fold, or the border would change. */
gboolean ink_mesh_move (InkMesh *mesh, int vertex, InkPoint to);

static inline int
ink_next (int edge)
{
  return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline int
ink_previous (int edge)
{
  return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline InkPoint
ink_mesh_start (const InkMesh *mesh, int edge)
{
  return mesh->point[mesh->origin[edge]];
}

static inline InkPoint
ink_mesh_end (const InkMesh *mesh, int edge)
{
  return ink_mesh_start (mesh, ink_next (edge));
}

/* The corner of an edge's triangle that is not on the edge. */
static inline InkPoint
ink_mesh_apex (const InkMesh *mesh, int edge)
{
  return ink_mesh_start (mesh, ink_previous (edge));
}

/* The first half-edge out of a vertex; on the border, the one along it. */
int ink_mesh_first_spoke (const InkMesh *mesh, int vertex);

static inline int
ink_mesh_next_spoke (const InkMesh *mesh, int spoke, int first)
{
  spoke = mesh->twin[ink_previous (spoke)];
  return spoke == first ? INK_NONE : spoke;
}

#define INK_EACH_SPOKE(spoke, mesh, vertex)                                                        \
  for (int spoke##_first = ink_mesh_first_spoke (mesh, vertex), spoke = spoke##_first;             \
       spoke != INK_NONE; spoke = ink_mesh_next_spoke (mesh, spoke, spoke##_first))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkMesh, ink_mesh_free)
