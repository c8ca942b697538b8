#include "refine.h"

#include "hash.h"

/* A vertex with more neighbours waits for flips to take some away. */
#define MAX_NEIGHBOURS 32
#define TRIES 5
/* Rounding must not pass for a gain. */
#define MIN_GAIN 1e-3

/* The triangles around a vertex. Around one inside the mesh, the last neighbour is the first. */
typedef struct
{
  InkPoint neighbour[MAX_NEIGHBOURS + 1];
  InkSum rim[MAX_NEIGHBOURS];
  int triangles;
  gboolean on_border;
} Fan;

static gboolean
gather_fan (const InkRefiner *self, int vertex, Fan *fan)
{
  const InkMesh *mesh = self->mesh;

  fan->triangles = 0;
  fan->on_border = FALSE;
  INK_EACH_SPOKE (spoke, mesh, vertex)
    {
      int i = fan->triangles++;

      if (i == MAX_NEIGHBOURS)
        return FALSE;
      fan->neighbour[i] = ink_mesh_end (mesh, spoke);
      fan->neighbour[i + 1] = ink_mesh_apex (mesh, spoke);
      fan->rim[i] = ink_sums_edge (&self->sums, fan->neighbour[i], fan->neighbour[i + 1]);
      fan->on_border |= mesh->twin[spoke] == INK_NONE;
    }
  return fan->triangles > 0;
}

static double
fan_score (const InkRefiner *self, const Fan *fan, InkPoint hub)
{
  const InkPoint *around = fan->neighbour;
  double worth = 0;

  for (int i = 0; i < fan->triangles; i++)
    if (ink_orientation (hub, around[i], around[i + 1]) <= 0)
      return -INFINITY;

  InkSum first = ink_sums_edge (&self->sums, hub, around[0]), out = first;
  for (int i = 0; i < fan->triangles; i++)
    {
      InkSum next = i + 1 == fan->triangles && !fan->on_border
                        ? first
                        : ink_sums_edge (&self->sums, hub, around[i + 1]);

      worth += ink_triangle_score (self, out + fan->rim[i] - next, hub, around[i], around[i + 1]);
      out = next;
    }
  return worth;
}

static void
refine_vertex (InkRefiner *self, int vertex, float reach)
{
  InkPoint best = self->mesh->point[vertex];
  Fan fan;

  if (!gather_fan (self, vertex, &fan))
    return;

  double best_worth = fan_score (self, &fan, best), area = 0;
  for (int i = 0; i < fan.triangles; i++)
    area += (double)ink_orientation (best, fan.neighbour[i], fan.neighbour[i + 1]);
  float span = MAX (2 * reach * (float)sqrt (area / fan.triangles), 4);
  /* The frame's sides are level or upright. */
  float free_x = !fan.on_border || fan.neighbour[0].y == best.y,
        free_y = !fan.on_border || fan.neighbour[0].x == best.x;

  for (int i = 0; i < TRIES; i++)
    {
      guint32 index = 2 * (TRIES * vertex + i);
      InkPoint step = { (int)((ink_random (self->seed, index) - 0.5f) * span * free_x),
                        (int)((ink_random (self->seed, index + 1) - 0.5f) * span * free_y) };

      /* A step that loses is tried backwards. */
      for (int way = 1; way >= -1; way -= 2)
        {
          InkPoint place = { best.x + way * step.x, best.y + way * step.y };
          double worth = fan_score (self, &fan, place);

          if (worth > best_worth + MIN_GAIN)
            {
              best = place;
              best_worth = worth;
              break;
            }
        }
    }
  ink_mesh_move (self->mesh, vertex, best);
}

void
ink_refine_vertices (InkRefiner *self, float reach)
{
  self->seed = ink_hash (self->seed, 0);
  for (int vertex = self->first_free; vertex < self->mesh->vertices; vertex++)
    refine_vertex (self, vertex, reach);
}

static gboolean
flip_gains (const InkRefiner *self, int edge)
{
  const InkMesh *mesh = self->mesh;
  const InkSums *sums = &self->sums;
  InkPoint a = ink_mesh_start (mesh, edge), b = ink_mesh_end (mesh, edge);
  InkPoint near = ink_mesh_apex (mesh, edge), far = ink_mesh_apex (mesh, mesh->twin[edge]);
  InkSum a_far = ink_sums_edge (sums, a, far), far_b = ink_sums_edge (sums, far, b);
  InkSum b_near = ink_sums_edge (sums, b, near), near_a = ink_sums_edge (sums, near, a);
  InkSum a_b = ink_sums_edge (sums, a, b), far_near = ink_sums_edge (sums, far, near);

  return ink_triangle_score (self, near_a + a_far + far_near, near, a, far)
             + ink_triangle_score (self, far_b + b_near - far_near, far, b, near)
         > ink_triangle_score (self, a_b + b_near + near_a, a, b, near)
               + ink_triangle_score (self, a_far + far_b - a_b, a, far, b) + MIN_GAIN;
}

void
ink_refine_edges (InkRefiner *self)
{
  for (int edge = 0; edge < self->mesh->edges; edge++)
    if (edge < self->mesh->twin[edge] && ink_mesh_can_flip (self->mesh, edge)
        && flip_gains (self, edge))
      ink_mesh_flip (self->mesh, edge);
}
