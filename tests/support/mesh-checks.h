/* What holds for every mesh. */
#pragma once

#include "mesh.h"

/* `area` is twice that of the polygon that the mesh was made from. */
static inline void
assert_sound_mesh (const InkMesh *mesh, gint64 area)
{
  int border = 0;

  for (int edge = 0; edge < mesh->edges; edge++)
    {
      int twin = mesh->twin[edge];
      gint64 turn = ink_orientation (ink_mesh_start (mesh, edge), ink_mesh_end (mesh, edge),
                                     ink_mesh_apex (mesh, edge));

      g_assert_cmpint (turn, >, 0);
      area -= edge % 3 ? 0 : turn;
      border += twin == INK_NONE;
      if (twin == INK_NONE)
        continue;
      g_assert_cmpint (mesh->twin[twin], ==, edge);
      g_assert_cmpint (mesh->origin[twin], ==, mesh->origin[ink_next (edge)]);
      g_assert_cmpint (mesh->fixed[twin], ==, mesh->fixed[edge]);
    }
  g_assert_cmpint (area, ==, 0);
  g_assert_cmpint (mesh->edges / 3, ==, 2 * mesh->vertices - border - 2);
  for (int vertex = 0; vertex < mesh->vertices; vertex++)
    g_assert_cmpint (mesh->origin[mesh->leaving[vertex]], ==, vertex);
}
