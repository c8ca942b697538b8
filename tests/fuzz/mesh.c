/* Any series of edits leaves a sound mesh, which relaxes to a Delaunay one. */
#include "input.h"
#include "mesh-checks.h"
#include "mesh-sides.h"

static InkPoint
take_point (Input *in, int range)
{
  int x = take (in, 2 * range) - range;

  return (InkPoint){ x, take (in, 2 * range) - range };
}

static void
edit (Input *in, InkMesh *mesh, int range)
{
  int kind = take (in, 7), vertex = take (in, mesh->vertices - 1);

  if (kind == 0)
    ink_mesh_fix_side (mesh, vertex, take (in, mesh->vertices - 1));
  else if (kind == 1)
    ink_mesh_move (mesh, vertex, take_point (in, range));
  else if (kind == 2 && ink_mesh_can_flip (mesh, mesh->leaving[vertex]))
    ink_mesh_flip (mesh, mesh->leaving[vertex]);
  else
    {
      InkPoint point = take_point (in, range);

      vertex = ink_mesh_insert (mesh, point);
      g_assert_true (vertex == INK_NONE ? mesh->vertices == mesh->room
                                        : ink_same_point (mesh->point[vertex], point));
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  Input in = { data, size };
  int range = take_range (&in, 28);
  const InkPoint frame[] = {
    { -range, -range }, { range, -range }, { range, range }, { -range, range }
  };
  g_autoptr (InkMesh) mesh = ink_mesh_new (&(InkJob){ 0 }, frame, 4, 4 + take (&in, 255));

  while (in.left)
    edit (&in, mesh, range);
  assert_sound_mesh (mesh, 8 * (gint64)range * range);
  ink_mesh_relax (mesh);
  assert_sound_mesh (mesh, 8 * (gint64)range * range);
  for (int edge = 0; edge < mesh->edges; edge++)
    g_assert_true (ink_mesh_is_delaunay (mesh, edge));
  return 0;
}
