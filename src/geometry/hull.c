/* Triangles are taken off the Delaunay mesh from outside, behind the longest side first, as long
 * as what is left stays a simple polygon (the χ-shape of Duckham and others). Concavity only says
 * when to stop, so the area never grows with it.
 */
#include "hull.h"

#include "convex.h"
#include "mesh.h"
#include "portable.h"

typedef struct
{
  gint64 length;
  int edge;
} Side;

typedef struct
{
  InkJob *job;
  const InkHullOptions *options;
  const InkMesh *mesh;
  /* Squared. Sides up to this long stay. */
  double longest;
  guint8 *is_removed, *is_on_outline;
  /* A binary heap, longest first. */
  INK_LIST (Side) sides;
} Carver;

static gint64
edge_length (const InkMesh *mesh, int edge)
{
  return ink_distance_squared (ink_mesh_start (mesh, edge), ink_mesh_end (mesh, edge));
}

/* With ties broken, the order of removal does not depend on where it will stop. */
static int
longest_first (const void *one, const void *other)
{
  const Side *a = one, *b = other;

  return a->length != b->length ? (a->length < b->length) - (a->length > b->length)
                                : a->edge - b->edge;
}

static void
push_side (Carver *self, int edge)
{
  Side side = { edge_length (self->mesh, edge), edge };

  if ((double)side.length <= self->longest || !ink_list_push (self->job, &self->sides, side))
    return;
  for (gsize i = self->sides.count - 1;
       i > 0 && longest_first (&side, &self->sides.at[(i - 1) / 2]) < 0; i = (i - 1) / 2)
    {
      self->sides.at[i] = self->sides.at[(i - 1) / 2];
      self->sides.at[(i - 1) / 2] = side;
    }
}

static int
pop_side (Carver *self)
{
  Side *heap = self->sides.at, top = heap[0], last = heap[--self->sides.count];
  gsize i = 0;

  for (gsize child; (child = 2 * i + 1) < self->sides.count; i = child)
    {
      child += child + 1 < self->sides.count && longest_first (&heap[child + 1], &heap[child]) < 0;
      if (longest_first (&last, &heap[child]) < 0)
        break;
      heap[i] = heap[child];
    }
  heap[i] = last;
  return top.edge;
}

static gboolean
is_solid (const InkHullOptions *options, const InkMesh *mesh, int edge)
{
  InkPoint a = ink_mesh_start (mesh, edge), b = ink_mesh_end (mesh, edge),
           c = ink_mesh_apex (mesh, edge);

  return options->is_solid
         && options->is_solid ((InkPoint){ (a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3 },
                               options->data);
}

static gboolean
is_outline (const Carver *self, int edge)
{
  int twin = self->mesh->twin[edge];

  return !self->is_removed[edge / 3] && (twin == INK_NONE || self->is_removed[twin / 3]);
}

static void
remove_triangle (Carver *self, int triangle)
{
  self->is_removed[triangle] = TRUE;
  for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
    {
      int twin = self->mesh->twin[edge];

      self->is_on_outline[self->mesh->origin[edge]] = TRUE;
      if (twin != INK_NONE && !self->is_removed[twin / 3])
        push_side (self, twin);
    }
}

static void
carve (Carver *self)
{
  while (self->sides.count)
    {
      int edge = pop_side (self);

      /* With its apex on the outline already, the outline would touch itself there. */
      if (!self->is_on_outline[self->mesh->origin[ink_previous (edge)]]
          && !is_solid (self->options, self->mesh, edge))
        remove_triangle (self, edge / 3);
    }
}

static void
carve_holes (Carver *self)
{
  const InkMesh *mesh = self->mesh;
  INK_LIST (Side) seeds = { 0 };

  for (int edge = 0; edge < mesh->edges; edge++)
    if ((double)edge_length (mesh, edge)
            > MAX (self->longest, 4 * self->options->spacing * self->options->spacing)
        && !is_solid (self->options, mesh, edge))
      (void)ink_list_push (self->job, &seeds, (Side){ edge_length (mesh, edge), edge });
  if (seeds.count)
    ink_sort (seeds.at, seeds.count, sizeof (Side), longest_first);
  for (gsize i = 0; i < seeds.count; i++)
    {
      int triangle = seeds.at[i].edge / 3;
      const int *corner = mesh->origin + 3 * (gsize)triangle;

      if (!self->is_on_outline[corner[0]] && !self->is_on_outline[corner[1]]
          && !self->is_on_outline[corner[2]])
        {
          remove_triangle (self, triangle);
          carve (self);
        }
    }
  g_free (seeds.at);
}

static void
add_point (InkJob *job, InkPolylines *loops, InkPoint point, int unit)
{
  (void)ink_list_push (job, &loops->points,
                       (InkVec){ (float)point.x / (float)unit, (float)point.y / (float)unit });
}

static int
next_on_outline (const Carver *self, int edge)
{
  for (edge = ink_next (edge); !is_outline (self, edge);)
    edge = ink_next (self->mesh->twin[edge]);
  return edge;
}

static void
add_outlines (Carver *self, InkPolylines *loops)
{
  const InkMesh *mesh = self->mesh;

  for (int start = 0; start < mesh->edges; start++)
    {
      gsize first = loops->points.count;

      for (int edge = start, next;
           self->is_on_outline[mesh->origin[edge]] && is_outline (self, edge); edge = next)
        {
          self->is_on_outline[mesh->origin[edge]] = FALSE;
          next = next_on_outline (self, edge);
          if (ink_orientation (ink_mesh_start (mesh, edge), ink_mesh_end (mesh, edge),
                               ink_mesh_end (mesh, next))
              != 0)
            add_point (self->job, loops, ink_mesh_end (mesh, edge), self->options->unit);
        }
      ink_polylines_end (self->job, loops, first, TRUE);
    }
}

static void
add_hull (InkJob *job, const InkMesh *mesh, double extent, const InkHullOptions *options,
          InkPolylines *loops)
{
  g_autofree guint8 *is_removed = ink_job_new (job, guint8, mesh->edges / 3),
                    *is_on_outline = ink_job_new (job, guint8, mesh->vertices);
  double longest = options->spacing + extent * pow (1 - options->concavity, 3);
  Carver carver = { job, options, mesh, longest * longest, is_removed, is_on_outline, { 0 } };

  if (ink_job_stopped (job))
    return;
  for (int edge = 0; edge < mesh->edges; edge++)
    if (mesh->twin[edge] == INK_NONE)
      {
        is_on_outline[mesh->origin[edge]] = TRUE;
        push_side (&carver, edge);
      }
  carve (&carver);
  if (options->has_holes)
    carve_holes (&carver);
  add_outlines (&carver, loops);
  g_free (carver.sides.at);
}

static InkMesh *
triangulate (InkJob *job, const InkPoints *convex, const InkPoint *points, gsize count)
{
  InkMesh *mesh = ink_job_stopped (job) ? NULL
                                        : ink_mesh_new (job, convex->at, (int)convex->count,
                                                        (int)(count + convex->count));

  if (mesh)
    ink_mesh_insert_all (job, mesh, points, count);
  return mesh;
}

/* The diagonal of the box around sorted points: no side is longer. */
static double
extent_of (const InkPoint *points, gsize count)
{
  int top = points[0].y, bottom = top;

  for (gsize i = 0; i < count; i++)
    {
      top = MIN (top, points[i].y);
      bottom = MAX (bottom, points[i].y);
    }
  return hypot (points[count - 1].x - points[0].x, bottom - top) + 1;
}

static void
add_group (InkJob *job, InkPoint *points, gsize count, const InkHullOptions *options,
           InkPolylines *loops)
{
  InkPoints convex = ink_convex_hull (job, points, count);
  gsize first = loops->points.count;

  if (convex.count < 3)
    {
      for (gsize i = 0; i < convex.count; i++)
        add_point (job, loops, convex.at[i], options->unit);
      ink_polylines_end (job, loops, first, TRUE);
    }
  else
    {
      g_autoptr (InkMesh) mesh = triangulate (job, &convex, points, count);

      if (mesh)
        add_hull (job, mesh, extent_of (points, count), options, loops);
    }
  g_free (convex.at);
}

/* Every point's nearest neighbours are joined to it in the mesh, so its short edges make the
 * groups. */
static void
add_groups (InkJob *job, InkPoint *points, gsize count, const InkHullOptions *options,
            InkPolylines *loops)
{
  InkPoint frame[] = { { -(1 << 28), -(1 << 28) },
                       { 1 << 28, -(1 << 28) },
                       { 1 << 28, 1 << 28 },
                       { -(1 << 28), 1 << 28 } };
  g_autoptr (InkMesh) mesh = triangulate (job, &(InkPoints){ frame, 4, 4 }, points, count);
  g_autofree int *members = ink_job_new (job, int, count + 4);
  g_autofree guint8 *is_grouped = ink_job_new (job, guint8, count + 4);
  double reach = MAX (options->group_distance, options->spacing);

  for (int seed = 4; !ink_job_stopped (job) && seed < mesh->vertices; seed++)
    {
      gsize size = !is_grouped[seed];

      members[0] = seed;
      is_grouped[seed] = TRUE;
      for (gsize i = 0; i < size; i++)
        {
          points[i] = mesh->point[members[i]];
          INK_EACH_SPOKE (spoke, mesh, members[i])
            {
              int other = mesh->origin[ink_next (spoke)];

              if (other >= 4 && !is_grouped[other]
                  && ((double)edge_length (mesh, spoke) <= reach * reach
                      || (is_solid (options, mesh, spoke)
                          && is_solid (options, mesh, mesh->twin[spoke]))))
                {
                  is_grouped[other] = TRUE;
                  members[size++] = other;
                }
            }
        }
      add_group (job, points, size, options, loops);
    }
}

void
ink_hull (InkJob *job, InkPoint *points, gsize count, const InkHullOptions *options,
          InkPolylines *loops)
{
  (options->group_distance > 0 ? add_groups : add_group) (job, points, count, options, loops);
}
