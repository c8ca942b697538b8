#include "mesh-sides.h"

#include "hash.h"

#define MAX_FLIPS 10000

static gboolean
lies_between (InkPoint from, InkPoint to, InkPoint point)
{
  gint64 length = ink_distance_squared (from, to);

  return ink_orientation (from, to, point) == 0 && ink_distance_squared (from, point) <= length
         && ink_distance_squared (to, point) < length;
}

/* How the line leaves a vertex: along a side to `*reached`, or else across the returned edge. */
static int
leave (const InkMesh *mesh, int from, InkPoint goal, int *reached)
{
  InkPoint start = mesh->point[from];

  *reached = INK_NONE;
  INK_EACH_SPOKE (spoke, mesh, from)
    {
      InkPoint end = ink_mesh_end (mesh, spoke), apex = ink_mesh_apex (mesh, spoke);

      if (lies_between (start, goal, end))
        {
          *reached = mesh->origin[ink_next (spoke)];
          return spoke;
        }
      if (lies_between (start, goal, apex))
        {
          *reached = mesh->origin[ink_previous (spoke)];
          return ink_previous (spoke);
        }
      if (ink_orientation (start, end, goal) > 0 && ink_orientation (start, goal, apex) > 0)
        return ink_next (spoke);
    }
  return INK_NONE;
}

/* Of the edges that cross the line up to its next vertex: one whose flip leaves the line, or else
 * any that can be flipped. */
static int
choose_flip (const InkMesh *mesh, int edge, InkPoint start, InkPoint goal, int attempt)
{
  int choice = INK_NONE;

  for (guint32 seen = 0;;)
    {
      if (mesh->fixed[edge])
        return INK_NONE;

      int twin = mesh->twin[edge];
      gint64 near = ink_orientation (start, goal, ink_mesh_apex (mesh, edge)),
             far = ink_orientation (start, goal, ink_mesh_apex (mesh, twin));

      if (ink_mesh_can_flip (mesh, edge))
        {
          if (near == 0 || far == 0 || (near > 0) == (far > 0))
            return edge;
          seen++;
          if (ink_hash (attempt, seen) % seen == 0)
            choice = edge;
        }
      if (far == 0)
        return choice;
      edge = far > 0 ? ink_next (twin) : ink_previous (twin);
    }
}

gboolean
ink_mesh_fix_side (InkMesh *mesh, int from, int to)
{
  for (int flips = 0; from != to && flips < MAX_FLIPS;)
    {
      int reached, edge = leave (mesh, from, mesh->point[to], &reached);

      if (reached != INK_NONE)
        {
          mesh->fixed[edge] = TRUE;
          if (mesh->twin[edge] != INK_NONE)
            mesh->fixed[mesh->twin[edge]] = TRUE;
          from = reached;
          continue;
        }
      edge = choose_flip (mesh, edge, mesh->point[from], mesh->point[to], flips++);
      if (edge == INK_NONE)
        return FALSE;
      ink_mesh_flip (mesh, edge);
    }
  return from == to;
}

void
ink_mesh_relax (InkMesh *mesh)
{
  for (gboolean flipped = TRUE; flipped;)
    {
      flipped = FALSE;
      for (int edge = 0; edge < mesh->edges; edge++)
        if (!ink_mesh_is_delaunay (mesh, edge))
          {
            ink_mesh_flip (mesh, edge);
            flipped = TRUE;
          }
    }
}
