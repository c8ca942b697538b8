/* Grows the mesh in rounds: split where most error can go, then refine the whole. */
#include "placement.h"
#include "portable.h"
#include "refine.h"

/* A triangle is judged by how much a lattice of this many parts a side would explain. Its whole
 * error would mislead: grain is error that no vertex takes away. */
#define LATTICE 3
#define GROWTH 0.3
/* Flat areas get vertices as if they had this variance, and so stay faceted. */
#define FLAT_VARIANCE 2e-5

typedef struct
{
  double gain;
  int triangle;
} Candidate;

static int
by_gain (const void *a, const void *b)
{
  const Candidate *first = a, *second = b;

  if (first->gain != second->gain)
    return first->gain > second->gain ? -1 : 1;
  return first->triangle - second->triangle;
}

static InkPoint
mix (const InkPoint corner[3], gint64 of_second, gint64 of_third, gint64 parts)
{
  gint64 of_first = parts - of_second - of_third;

  return (InkPoint){
    (int)((corner[0].x * of_first + corner[1].x * of_second + corner[2].x * of_third) / parts),
    (int)((corner[0].y * of_first + corner[1].y * of_second + corner[2].y * of_third) / parts)
  };
}

/* Adds the sums of the lattice's triangles. Rounding may have folded one. */
static void
add_part (const InkSums *sums, InkPoint a, InkPoint b, InkPoint c, InkSum *whole, double *explained)
{
  if (ink_orientation (a, b, c) > 0)
    {
      InkSum sum = ink_sums_triangle (sums, a, b, c);

      *whole += sum;
      *explained += ink_sum_explained (sum);
    }
}

static double
estimate_gain (const InkSums *sums, const InkPoint corner[3])
{
  InkSum whole = { 0 };
  double explained = 0;

  for (int i = 0; i < LATTICE; i++)
    for (int j = 0; i + j < LATTICE; j++)
      {
        InkPoint b = mix (corner, i + 1, j, LATTICE), c = mix (corner, i, j + 1, LATTICE);

        add_part (sums, mix (corner, i, j, LATTICE), b, c, &whole, &explained);
        if (i + j + 1 < LATTICE)
          add_part (sums, b, mix (corner, i + 1, j + 1, LATTICE), c, &whole, &explained);
      }
  return explained - ink_sum_explained (whole) + FLAT_VARIANCE * whole[3];
}

static void
corners_from (const InkMesh *mesh, int edge, InkPoint corner[3])
{
  corner[0] = ink_mesh_start (mesh, edge);
  corner[1] = ink_mesh_end (mesh, edge);
  corner[2] = ink_mesh_apex (mesh, edge);
}

static double
score_of (const InkRefiner *self, InkPoint a, InkPoint b, InkPoint c)
{
  return ink_orientation (a, b, c) > 0
             ? ink_triangle_score (self, ink_sums_triangle (&self->sums, a, b, c), a, b, c)
             : -INFINITY;
}

/* An edge's triangle, and what of it stays the same wherever the edge is split. */
typedef struct
{
  gboolean exists;
  InkPoint start, end, apex;
  InkSum to_apex, from_apex;
  double score;
} Side;

static Side
side_of (const InkRefiner *self, int edge)
{
  if (edge == INK_NONE)
    return (Side){ .exists = FALSE };

  InkPoint start = ink_mesh_start (self->mesh, edge), end = ink_mesh_end (self->mesh, edge),
           apex = ink_mesh_apex (self->mesh, edge);
  InkSum to_apex = ink_sums_edge (&self->sums, end, apex),
         from_apex = ink_sums_edge (&self->sums, apex, start),
         whole = ink_sums_edge (&self->sums, start, end) + to_apex + from_apex;

  return (Side){
    TRUE, start, end, apex, to_apex, from_apex, ink_triangle_score (self, whole, start, end, apex)
  };
}

static double
split_gain (const InkRefiner *self, const Side *side, InkPoint at)
{
  if (!side->exists)
    return 0;
  if (ink_orientation (side->start, at, side->apex) <= 0
      || ink_orientation (at, side->end, side->apex) <= 0)
    return -INFINITY;

  InkSum cut = ink_sums_edge (&self->sums, at, side->apex),
         first = ink_sums_edge (&self->sums, side->start, at) + cut + side->from_apex,
         second = ink_sums_edge (&self->sums, at, side->end) + side->to_apex - cut;

  return ink_triangle_score (self, first, side->start, at, side->apex)
         + ink_triangle_score (self, second, at, side->end, side->apex) - side->score;
}

/* Splits a triangle on the side where that gains most, or else in its middle. */
static int
split (InkRefiner *self, int triangle)
{
  InkMesh *mesh = self->mesh;
  InkPoint corner[3];

  corners_from (mesh, 3 * triangle, corner);
  InkPoint best = mix (corner, 1, 1, 3);
  int best_edge = INK_NONE;
  double best_gain = -score_of (self, corner[0], corner[1], corner[2]);

  for (int i = 0; i < 3; i++)
    best_gain += score_of (self, best, corner[i], corner[(i + 1) % 3]);
  for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
    {
      if (mesh->fixed[edge] && mesh->twin[edge] != INK_NONE)
        continue;

      Side near = side_of (self, edge), far = side_of (self, mesh->twin[edge]);
      corners_from (mesh, edge, corner);
      for (int sixths = 2; sixths <= 4; sixths++)
        {
          InkPoint at = mix (corner, sixths, 0, 6);
          double gain = split_gain (self, &near, at) + split_gain (self, &far, at);

          if (gain > best_gain)
            {
              best = at;
              best_edge = edge;
              best_gain = gain;
            }
        }
    }
  if (isinf (best_gain))
    return INK_NONE;
  return best_edge == INK_NONE ? ink_mesh_split_triangle (mesh, triangle, best)
                               : ink_mesh_split_edge (mesh, best_edge, best);
}

static void
judge (InkRefiner *self, int triangle, gpointer candidates)
{
  InkPoint corner[3];

  corners_from (self->mesh, 3 * triangle, corner);
  ((Candidate *)candidates)[triangle] =
      (Candidate){ estimate_gain (&self->sums, corner), triangle };
}

/* Adds up to `count` vertices, at most one to a triangle. */
static void
grow (InkRefiner *self, int count, Candidate *candidates)
{
  InkMesh *mesh = self->mesh;
  int triangles = mesh->edges / 3, old_vertices = mesh->vertices;

  ink_refiner_for_each (self, triangles, judge, candidates);
  if (ink_job_stopped (self->job))
    return;
  ink_sort (candidates, triangles, sizeof *candidates, by_gain);
  /* A triangle that would gain far less than the best does not fill up the round. */
  double min = candidates[MIN (count, triangles) - 1].gain / 2;
  for (int i = 0;
       i < triangles && mesh->vertices < old_vertices + count && candidates[i].gain > MAX (min, 0);
       i++)
    {
      const int *corner = mesh->origin + 3 * (gsize)candidates[i].triangle;

      if (MAX (MAX (corner[0], corner[1]), corner[2]) < old_vertices)
        split (self, candidates[i].triangle);
    }
}

/* Shape is priced against the error that an average triangle still has. */
static void
price_slivers (InkRefiner *self, float regularity)
{
  const InkMesh *mesh = self->mesh;
  double error = self->sums.squares;

  ink_refiner_sum_edges (self);
  for (int edge = 0; edge < mesh->edges; edge += 3)
    {
      InkSum sum = self->of_edge[edge] + self->of_edge[edge + 1] + self->of_edge[edge + 2];

      error += FLAT_VARIANCE * sum[3] - ink_sum_explained (sum);
    }
  self->sliver_cost =
      (0.002 + regularity * regularity * regularity * 2) * MAX (error, 1) * 3 / mesh->edges;
}

static void
refine (InkRefiner *self, int passes, float first_reach, float last_reach)
{
  for (int pass = 0; pass < passes && !ink_job_stopped (self->job); pass++)
    {
      ink_refine_edges (self);
      ink_refine_vertices (
          self, first_reach + (last_reach - first_reach) * (float)pass / (float)(passes - 1));
    }
}

void
ink_place_optimized (InkJob *job, const InkSurvey *survey, const InkMeshSettings *settings,
                     InkMesh *mesh)
{
  InkRefiner refiner = ink_refiner_new (job, survey, mesh, settings->seed);
  g_autofree Candidate *candidates = ink_job_new (job, Candidate, 2 * (gsize)mesh->room);

  for (int before = 0;
       !ink_job_stopped (job) && before < mesh->vertices && mesh->vertices < mesh->room;)
    {
      int left = mesh->room - mesh->vertices, count = 1 + (int)(mesh->vertices * GROWTH);

      before = mesh->vertices;
      price_slivers (&refiner, settings->regularity);
      grow (&refiner, MIN (count, left), candidates);
      if (mesh->vertices < mesh->room && count < 2 * left)
        refine (&refiner, 2, 0.4f, 0.2f);
    }
  refine (&refiner, 7, 0.35f, 0.06f);
  ink_refiner_clear (&refiner);
}
