#include "mesh.h"

#include "hash.h"

/* What lies across a half-edge, kept while its triangle is rewritten. */
typedef struct
{
  int twin;
  guint8 fixed;
} Across;

static const Across open_side = { INK_NONE, FALSE };

static Across
across (const InkMesh *mesh, int edge)
{
  return (Across){ mesh->twin[edge], mesh->fixed[edge] };
}

static void
join (InkMesh *mesh, int edge, Across other)
{
  mesh->twin[edge] = other.twin;
  mesh->fixed[edge] = other.fixed;
  if (other.twin != INK_NONE)
    {
      mesh->twin[other.twin] = edge;
      mesh->fixed[other.twin] = other.fixed;
    }
}

/* Writes the triangle (hub, a, b) at half-edge `first`. The side from a to b is first + 1. */
static void
put_blade (InkMesh *mesh, int first, int hub, int a, int b, Across rim)
{
  const int corners[3] = { hub, a, b };

  for (int i = 0; i < 3; i++)
    {
      mesh->origin[first + i] = corners[i];
      mesh->leaving[corners[i]] = first + i;
      join (mesh, first + i, i == 1 ? rim : open_side);
    }
}

/* Joins a blade to the next one around their hub. */
static void
join_blades (InkMesh *mesh, int blade, int next, gboolean fixed)
{
  join (mesh, blade + 2, (Across){ next, fixed });
}

static int
new_triangle (InkMesh *mesh)
{
  mesh->edges += 3;
  return mesh->edges - 3;
}

static int
new_vertex (InkMesh *mesh, InkPoint point)
{
  mesh->point[mesh->vertices] = point;
  return mesh->vertices++;
}

gboolean
ink_mesh_can_flip (const InkMesh *mesh, int edge)
{
  if (mesh->twin[edge] == INK_NONE || mesh->fixed[edge])
    return FALSE;

  InkPoint near = ink_mesh_apex (mesh, edge), far = ink_mesh_apex (mesh, mesh->twin[edge]);
  return ink_orientation (near, ink_mesh_start (mesh, edge), far) > 0
         && ink_orientation (near, far, ink_mesh_end (mesh, edge)) > 0;
}

/* Afterwards both triangles are blades around the edge's apex. */
void
ink_mesh_flip (InkMesh *mesh, int edge)
{
  int twin = mesh->twin[edge], one = edge - edge % 3, other = twin - twin % 3;
  int a = mesh->origin[edge], b = mesh->origin[twin];
  int near = mesh->origin[ink_previous (edge)], far = mesh->origin[ink_previous (twin)];
  Across near_a = across (mesh, ink_previous (edge)), b_near = across (mesh, ink_next (edge));
  Across a_far = across (mesh, ink_next (twin)), far_b = across (mesh, ink_previous (twin));

  put_blade (mesh, one, near, a, far, a_far);
  put_blade (mesh, other, near, far, b, far_b);
  join_blades (mesh, one, other, FALSE);
  join (mesh, one, near_a);
  join (mesh, other + 2, b_near);
}

gboolean
ink_mesh_is_delaunay (const InkMesh *mesh, int edge)
{
  return mesh->twin[edge] == INK_NONE || mesh->fixed[edge]
         || !ink_in_circle (ink_mesh_start (mesh, edge), ink_mesh_end (mesh, edge),
                            ink_mesh_apex (mesh, edge), ink_mesh_apex (mesh, mesh->twin[edge]));
}

int
ink_mesh_first_spoke (const InkMesh *mesh, int vertex)
{
  int spoke = mesh->leaving[vertex];

  while (mesh->twin[spoke] != INK_NONE)
    {
      spoke = ink_next (mesh->twin[spoke]);
      if (spoke == mesh->leaving[vertex])
        break;
    }
  return spoke;
}

static void
make_delaunay_around (InkMesh *mesh, int vertex)
{
  int count = 0;

  INK_EACH_SPOKE (spoke, mesh, vertex)
    mesh->unchecked[count++] = ink_next (spoke);
  while (count)
    {
      int rim = mesh->unchecked[--count];

      if (!ink_mesh_is_delaunay (mesh, rim) && ink_mesh_can_flip (mesh, rim))
        {
          mesh->unchecked[count++] = rim / 3 * 3 + 1;
          mesh->unchecked[count++] = mesh->twin[rim] / 3 * 3 + 1;
          ink_mesh_flip (mesh, rim);
        }
    }
}

int
ink_mesh_split_triangle (InkMesh *mesh, int triangle, InkPoint point)
{
  int first = 3 * triangle, hub = new_vertex (mesh, point), corner[3], blade[3];
  Across rim[3];

  for (int i = 0; i < 3; i++)
    {
      corner[i] = mesh->origin[first + i];
      rim[i] = across (mesh, first + i);
      blade[i] = i ? new_triangle (mesh) : first;
    }
  for (int i = 0; i < 3; i++)
    put_blade (mesh, blade[i], hub, corner[i], corner[(i + 1) % 3], rim[i]);
  for (int i = 0; i < 3; i++)
    join_blades (mesh, blade[i], blade[(i + 1) % 3], FALSE);
  return hub;
}

/* Replaces an edge's triangle by two blades: from the edge's end to its apex, and on to its start.
 */
static void
split_one_side (InkMesh *mesh, int edge, int hub, int blade[2])
{
  int start = mesh->origin[edge], end = mesh->origin[ink_next (edge)],
      apex = mesh->origin[ink_previous (edge)];
  Across to_apex = across (mesh, ink_next (edge)), from_apex = across (mesh, ink_previous (edge));

  blade[0] = edge - edge % 3;
  blade[1] = new_triangle (mesh);
  put_blade (mesh, blade[0], hub, end, apex, to_apex);
  put_blade (mesh, blade[1], hub, apex, start, from_apex);
  join_blades (mesh, blade[0], blade[1], FALSE);
}

int
ink_mesh_split_edge (InkMesh *mesh, int edge, InkPoint point)
{
  Across old = across (mesh, edge);
  int hub = new_vertex (mesh, point), near[2], far[2];

  split_one_side (mesh, edge, hub, near);
  if (old.twin != INK_NONE)
    {
      split_one_side (mesh, old.twin, hub, far);
      join_blades (mesh, near[1], far[0], old.fixed);
      join_blades (mesh, far[1], near[0], old.fixed);
    }
  return hub;
}

/* Walks to the triangle that holds the point. Trying the sides in a changing order keeps the walk
 * from circling in a mesh that is not Delaunay. */
static int
locate (InkMesh *mesh, InkPoint point)
{
  int triangle = mesh->last_found;

  for (guint32 step = 0;; step++)
    {
      int turn = (int)(ink_hash (0, step) % 3), way_out = INK_NONE;

      for (int i = 0; i < 3 && way_out == INK_NONE; i++)
        {
          int edge = 3 * triangle + (turn + i) % 3;

          if (ink_orientation (ink_mesh_start (mesh, edge), ink_mesh_end (mesh, edge), point) < 0)
            way_out = edge;
        }
      if (way_out == INK_NONE)
        return mesh->last_found = triangle;
      if (mesh->twin[way_out] == INK_NONE)
        return INK_NONE;
      triangle = mesh->twin[way_out] / 3;
    }
}

int
ink_mesh_insert (InkMesh *mesh, InkPoint point)
{
  int triangle = locate (mesh, point), on_edge = INK_NONE;

  if (triangle == INK_NONE)
    return INK_NONE;
  for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
    if (ink_same_point (ink_mesh_start (mesh, edge), point))
      return mesh->origin[edge];
    else if (ink_orientation (ink_mesh_start (mesh, edge), ink_mesh_end (mesh, edge), point) == 0)
      on_edge = edge;
  if (mesh->vertices == mesh->room)
    return INK_NONE;

  int vertex = on_edge == INK_NONE ? ink_mesh_split_triangle (mesh, triangle, point)
                                   : ink_mesh_split_edge (mesh, on_edge, point);
  make_delaunay_around (mesh, vertex);
  return vertex;
}

gboolean
ink_mesh_move (InkMesh *mesh, int vertex, InkPoint to)
{
  InkPoint from = mesh->point[vertex];

  INK_EACH_SPOKE (spoke, mesh, vertex)
    {
      InkPoint end = ink_mesh_end (mesh, spoke), apex = ink_mesh_apex (mesh, spoke);

      if (ink_orientation (to, end, apex) <= 0
          || (mesh->twin[spoke] == INK_NONE && ink_orientation (from, end, to) != 0)
          || (mesh->twin[ink_previous (spoke)] == INK_NONE
              && ink_orientation (from, apex, to) != 0))
        return FALSE;
    }
  mesh->point[vertex] = to;
  return TRUE;
}

InkMesh *
ink_mesh_new (InkJob *job, const InkPoint *polygon, int corners, int room)
{
  InkMesh *mesh = g_new0 (InkMesh, 1);
  gsize max_edges = (gsize)room * 6;

  mesh->room = room;
  mesh->point = ink_job_new (job, InkPoint, room);
  mesh->leaving = ink_job_new (job, int, room);
  mesh->unchecked = ink_job_new (job, int, room);
  mesh->origin = ink_job_new (job, int, max_edges);
  mesh->twin = ink_job_new (job, int, max_edges);
  mesh->fixed = ink_job_new (job, guint8, max_edges);
  if (ink_job_stopped (job))
    {
      ink_mesh_free (mesh);
      return NULL;
    }

  new_vertex (mesh, polygon[0]);
  new_vertex (mesh, polygon[1]);
  for (int i = 2; i < corners; i++)
    {
      /* Each corner goes onto the side that closes the polygon so far. */
      Across closing = { i > 2 ? ink_mesh_first_spoke (mesh, i - 1) : INK_NONE, FALSE };

      put_blade (mesh, new_triangle (mesh), new_vertex (mesh, polygon[i]), 0, i - 1, closing);
      make_delaunay_around (mesh, i);
    }
  return mesh;
}

void
ink_mesh_free (gpointer data)
{
  InkMesh *mesh = data;

  g_free (mesh->point);
  g_free (mesh->leaving);
  g_free (mesh->unchecked);
  g_free (mesh->origin);
  g_free (mesh->twin);
  g_free (mesh->fixed);
  g_free (mesh);
}
