/* Properties of the mesh on random, grid, collinear and cocircular points. */
#include "mesh-checks.h"
#include "mesh-sides.h"
#include "mesh/sums.h"
#include "scan.h"

enum
{
  RANDOM,
  GRID,
  COLLINEAR,
  COCIRCULAR,
  KINDS,
  SIDE = 2400,
  POINTS = 120
};

static InkPoint
some_point (GRand *random, int kind)
{
  int a = g_rand_int_range (random, 0, SIDE + 1), b = g_rand_int_range (random, 0, SIDE + 1);

  if (kind == GRID)
    return (InkPoint){ (a + 150) / 300 * 300, (b + 150) / 300 * 300 };
  if (kind == COLLINEAR)
    return (InkPoint){ a, b % 3 == 0 ? a : b % 3 == 1 ? 0 : SIDE / 2 };
  if (kind == RANDOM)
    return (InkPoint){ a, b };

  /* 108 whole points lie on a circle of radius 1105. */
  for (int x = a % 1106;; x++)
    {
      int y = (int)__builtin_sqrt (1105 * 1105 - x * x);

      if (x * x + y * y == 1105 * 1105)
        return (InkPoint){ SIDE / 2 + (b & 1 ? x : -x), SIDE / 2 + (b & 2 ? y : -y) };
    }
}

static gint64
frame_area (int scale)
{
  return 2 * (gint64)SIDE * scale * SIDE * scale;
}

static InkMesh *
some_mesh (GRand *random, int kind, int scale)
{
  const InkPoint frame[] = {
    { 0, 0 }, { SIDE * scale, 0 }, { SIDE * scale, SIDE * scale }, { 0, SIDE * scale }
  };
  InkJob job = { 0 };
  InkMesh *mesh = ink_mesh_new (&job, frame, 4, POINTS + 4);
  InkPoint points[POINTS];

  for (int i = 0; i < POINTS; i++)
    {
      points[i] = some_point (random, kind);
      points[i] = (InkPoint){ points[i].x * scale, points[i].y * scale };
    }
  ink_mesh_insert_all (&job, mesh, points, POINTS);

  int vertices = mesh->vertices;
  for (int i = 0; i < POINTS; i++)
    g_assert_true (ink_same_point (mesh->point[ink_mesh_insert (mesh, points[i])], points[i]));
  g_assert_cmpint (mesh->vertices, ==, vertices);
  g_assert_cmpint (ink_mesh_insert (mesh, (InkPoint){ -1, 5 }), ==, INK_NONE);
  return mesh;
}

/* By the circle's centre and radius, which shares nothing with the mesh's own predicate. */
static void
assert_empty_circles (const InkMesh *mesh)
{
  for (int edge = 0; edge < mesh->edges; edge += 3)
    {
      InkPoint a = ink_mesh_start (mesh, edge), b = ink_mesh_end (mesh, edge),
               c = ink_mesh_apex (mesh, edge);
      long double bx = b.x - a.x, by = b.y - a.y, cx = c.x - a.x, cy = c.y - a.y,
                  twice = 2 * (bx * cy - by * cx);
      long double x = (cy * (bx * bx + by * by) - by * (cx * cx + cy * cy)) / twice,
                  y = (bx * (cx * cx + cy * cy) - cx * (bx * bx + by * by)) / twice;

      for (int v = 0; v < mesh->vertices; v++)
        {
          long double dx = mesh->point[v].x - a.x - x, dy = mesh->point[v].y - a.y - y;

          g_assert_true (dx * dx + dy * dy >= (x * x + y * y) * (1 - 1e-12L));
        }
    }
}

static void
test_delaunay (GRand *random, int kind)
{
  int scale = g_rand_boolean (random) ? 1 : 100000;
  g_autoptr (InkMesh) mesh = some_mesh (random, kind, scale);

  assert_sound_mesh (mesh, frame_area (scale));
  assert_empty_circles (mesh);
}

static void
test_edits (GRand *random, int kind)
{
  g_autoptr (InkMesh) mesh = some_mesh (random, kind, 1);
  int flips = 0, moves = 0;

  for (int i = 0; i < 600; i++)
    {
      int edge = g_rand_int_range (random, 0, mesh->edges);
      InkPoint to = ink_mesh_start (mesh, edge);

      to.x += g_rand_int_range (random, -2, 3) * 9;
      to.y += g_rand_int_range (random, -2, 3) * 9;
      moves += ink_mesh_move (mesh, mesh->origin[edge], to);
      if (ink_mesh_can_flip (mesh, edge))
        {
          ink_mesh_flip (mesh, edge);
          flips++;
        }
    }
  g_assert_true (flips > 10 && moves > 10);
  assert_sound_mesh (mesh, frame_area (1));
  ink_mesh_relax (mesh);
  assert_empty_circles (mesh);
}

static void
test_fixed_sides (GRand *random, int kind)
{
  g_autoptr (InkMesh) mesh = some_mesh (random, kind, 1);
  int from = g_rand_int_range (random, 0, mesh->vertices),
      to = g_rand_int_range (random, 0, mesh->vertices);
  double length = 0;

  g_assert_true (ink_mesh_fix_side (mesh, from, to));
  ink_mesh_relax (mesh);
  assert_sound_mesh (mesh, frame_area (1));
  for (int edge = 0; edge < mesh->edges; edge++)
    if (mesh->fixed[edge] && edge > mesh->twin[edge])
      length += __builtin_sqrt (
          (double)ink_distance_squared (ink_mesh_start (mesh, edge), ink_mesh_end (mesh, edge)));
  g_assert_cmpfloat_with_epsilon (
      length, __builtin_sqrt ((double)ink_distance_squared (mesh->point[from], mesh->point[to])),
      1e-6);

  for (int i = 0; i < 20; i++)
    ink_mesh_fix_side (mesh, g_rand_int_range (random, 0, mesh->vertices),
                       g_rand_int_range (random, 0, mesh->vertices));
  assert_sound_mesh (mesh, frame_area (1));
}

static void
test_each_sample_has_one_owner (GRand *random, int kind)
{
  enum
  {
    CELL = 40,
    CELLS = SIDE / CELL
  };
  g_autoptr (InkMesh) mesh = some_mesh (random, kind, 1);
  int owners[CELLS][CELLS] = { 0 };

  for (int edge = 0; edge < mesh->edges; edge += 3)
    {
      const InkPoint p[] = { ink_mesh_start (mesh, edge), ink_mesh_end (mesh, edge),
                             ink_mesh_apex (mesh, edge) };
      InkTriangleScan scan = ink_triangle_scan (p, 0, CELL, CELL);

      for (int y = 0, left, right; y < CELLS; y++)
        if (ink_triangle_scan_next (&scan, &left, &right))
          for (int x = left; x < right; x++)
            {
              owners[y][x]++;
              for (int i = 0; i < 3; i++)
                g_assert_cmpint (
                    ink_orientation (p[i], p[(i + 1) % 3],
                                     (InkPoint){ x * CELL + CELL / 2, y * CELL + CELL / 2 }),
                    >=, 0);
            }
    }
  for (int i = 0; i < CELLS * CELLS; i++)
    g_assert_cmpint (owners[i / CELLS][i % CELLS], ==, 1);
}

/* With each sample worth 1, an edge's sum counts the samples strictly to its left. */
static void
test_sums_count_samples (GRand *random, int kind)
{
  static const int cells[] = { 16, 200, 600 }, scales[] = { 1, 7, 3400 };
  int scale = scales[g_rand_int_range (random, 0, 3)],
      cell = cells[g_rand_int_range (random, 0, 3)] * scale, side = (SIDE * scale - 1) / cell + 1;
  InkSums sums = ink_sums_new_empty (&(InkJob){ 0 }, side, side, cell);

  for (int i = 0; i < side * sums.stride; i++)
    sums.left_of[i][3] = i % sums.stride;
  for (int round = 0; round < 12; round++)
    {
      InkPoint top = some_point (random, kind), bottom = some_point (random, kind);
      guint32 expected = 0;

      top = (InkPoint){ top.x * scale, top.y * scale };
      bottom = (InkPoint){ bottom.x * scale, bottom.y * scale };
      for (int y = cell / 2; y < bottom.y; y += cell)
        for (int x = cell / 2; y >= top.y && x < side * cell; x += cell)
          expected += ink_orientation (top, bottom, (InkPoint){ x, y }) > 0;
      if (top.y <= bottom.y)
        {
          g_assert_cmpuint (ink_sums_edge (&sums, top, bottom)[3], ==, expected);
          g_assert_cmpuint (-ink_sums_edge (&sums, bottom, top)[3], ==, expected);
        }
    }
  g_free (sums.left_of);
}

typedef struct
{
  const char *path;
  void (*check) (GRand *random, int kind);
} Property;

static void
on_many_meshes (gconstpointer property)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int round = 0; round < 40 * KINDS; round++)
    ((const Property *)property)->check (random, round % KINDS);
}

int
main (int argc, char **argv)
{
  static const Property properties[] = {
    { "/mesh/delaunay", test_delaunay },       { "/mesh/edits", test_edits },
    { "/mesh/fixed-sides", test_fixed_sides }, { "/mesh/scan", test_each_sample_has_one_owner },
    { "/mesh/sums", test_sums_count_samples },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    g_test_add_data_func (properties[i].path, &properties[i], on_many_meshes);
  return g_test_run ();
}
