#include "refine.h"

#include "hash.h"

#include <string.h>

/* A vertex with more neighbours waits for flips to take some away. */
#define MAX_NEIGHBOURS 32
#define TRIES 5
/* Rounding must not pass for a gain. */
#define MIN_GAIN 1e-3
#define TO_A_TASK 24

InkRefiner
ink_refiner_new (InkJob *job, const InkSurvey *survey, InkMesh *mesh, guint32 seed)
{
  return (InkRefiner){ .mesh = mesh,
                       .sums = ink_sums_new (job, survey, mesh->room),
                       .first_free = mesh->vertices,
                       .seed = seed,
                       .job = job,
                       .of_edge = ink_job_new (job, InkSum, 6 * (gsize)mesh->room),
                       .may_flip = ink_job_new (job, guint8, 6 * (gsize)mesh->room),
                       .wave = ink_job_new (job, int, mesh->room + 1),
                       .wave_end = ink_job_new (job, int, mesh->room + 1),
                       .by_wave = ink_job_new (job, int, mesh->room + 1) };
}

void
ink_refiner_clear (InkRefiner *self)
{
  g_free (self->sums.left_of);
  g_free (self->of_edge);
  g_free (self->may_flip);
  g_free (self->wave);
  g_free (self->wave_end);
  g_free (self->by_wave);
}

typedef struct
{
  InkRefiner *refiner;
  int count;
  void (*func) (InkRefiner *refiner, int index, gpointer data);
  gpointer data;
} Loop;

static void
run_part (int task, InkScratch *scratch, gpointer data)
{
  const Loop *loop = data;

  for (int i = task * TO_A_TASK; i < MIN ((task + 1) * TO_A_TASK, loop->count); i++)
    loop->func (loop->refiner, i, loop->data);
}

void
ink_refiner_for_each (InkRefiner *self, int count,
                      void (*func) (InkRefiner *refiner, int index, gpointer data), gpointer data)
{
  ink_job_for_each (self->job, (count + TO_A_TASK - 1) / TO_A_TASK, run_part,
                    &(Loop){ self, count, func, data });
}

static void
sum_sides (InkRefiner *self, int triangle, gpointer unused)
{
  const InkMesh *mesh = self->mesh;

  for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
    if (edge > mesh->twin[edge])
      {
        self->of_edge[edge] =
            ink_sums_edge (&self->sums, ink_mesh_start (mesh, edge), ink_mesh_end (mesh, edge));
        if (mesh->twin[edge] != INK_NONE)
          self->of_edge[mesh->twin[edge]] = -self->of_edge[edge];
      }
}

void
ink_refiner_sum_edges (InkRefiner *self)
{
  ink_refiner_for_each (self, self->mesh->edges / 3, sum_sides, NULL);
}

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
  if (fan.on_border)
    ink_mesh_move (self->mesh, vertex, best);
  else
    self->mesh->point[vertex] = best;
}

static int
last_wave_around (const InkRefiner *self, int vertex)
{
  const InkMesh *mesh = self->mesh;
  int last = 0, first = mesh->leaving[vertex], spoke = first;

  do
    {
      last = MAX (last, self->wave[mesh->origin[ink_previous (spoke)]]);
      spoke = mesh->twin[ink_previous (spoke)];
    }
  while (spoke != first && spoke != INK_NONE);
  /* On the border, that has missed those before the first. */
  if (spoke == INK_NONE)
    INK_EACH_SPOKE (each, mesh, vertex)
      last = MAX (last, self->wave[mesh->origin[ink_next (each)]]);
  return last;
}

/* A vertex waits only for those of its neighbours that come before it. So all of one wave can move
 * at once, and the mesh is the same as if they took turns. Returns the number of waves. */
static int
sort_into_waves (InkRefiner *self)
{
  const InkMesh *mesh = self->mesh;
  int waves = 0;

  memset (self->wave, 0, sizeof (int) * (mesh->vertices + 1));
  memset (self->wave_end, 0, sizeof (int) * (mesh->vertices + 1));
  for (int vertex = self->first_free; vertex < mesh->vertices; vertex++)
    {
      int before = last_wave_around (self, vertex);

      self->wave[vertex] = before + 1;
      self->wave_end[before + 2]++;
      waves = MAX (waves, before + 1);
    }
  for (int wave = 1; wave <= waves; wave++)
    self->wave_end[wave] += self->wave_end[wave - 1];
  for (int vertex = self->first_free; vertex < mesh->vertices; vertex++)
    self->by_wave[self->wave_end[self->wave[vertex]]++] = vertex;
  return waves;
}

typedef struct
{
  const int *vertices;
  float reach;
} Wave;

static void
refine_in_wave (InkRefiner *self, int index, gpointer data)
{
  const Wave *wave = data;

  refine_vertex (self, wave->vertices[index], wave->reach);
}

void
ink_refine_vertices (InkRefiner *self, float reach)
{
  const int *end = self->wave_end;

  self->seed = ink_hash (self->seed, 0);
  for (int wave = 1, waves = sort_into_waves (self); wave <= waves; wave++)
    ink_refiner_for_each (self, end[wave] - end[wave - 1], refine_in_wave,
                          &(Wave){ self->by_wave + end[wave - 1], reach });
}

static gboolean
flip_gains (const InkRefiner *self, int edge)
{
  const InkMesh *mesh = self->mesh;
  int twin = mesh->twin[edge];
  InkPoint a = ink_mesh_start (mesh, edge), b = ink_mesh_end (mesh, edge);
  InkPoint near = ink_mesh_apex (mesh, edge), far = ink_mesh_apex (mesh, twin);
  InkSum a_far = self->of_edge[ink_next (twin)], far_b = self->of_edge[ink_previous (twin)];
  InkSum b_near = self->of_edge[ink_next (edge)], near_a = self->of_edge[ink_previous (edge)];
  InkSum a_b = self->of_edge[edge], far_near = ink_sums_edge (&self->sums, far, near);

  return ink_triangle_score (self, near_a + a_far + far_near, near, a, far)
             + ink_triangle_score (self, far_b + b_near - far_near, far, b, near)
         > ink_triangle_score (self, a_b + b_near + near_a, a, b, near)
               + ink_triangle_score (self, a_far + far_b - a_b, a, far, b) + MIN_GAIN;
}

static gboolean
should_flip (const InkRefiner *self, int edge)
{
  return edge < self->mesh->twin[edge] && ink_mesh_can_flip (self->mesh, edge)
         && flip_gains (self, edge);
}

static void
judge_sides (InkRefiner *self, int triangle, gpointer unused)
{
  for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
    self->may_flip[edge] = should_flip (self, edge);
}

static void
flip (InkRefiner *self, int edge)
{
  InkMesh *mesh = self->mesh;
  const int triangles[2] = { edge / 3, mesh->twin[edge] / 3 };

  ink_mesh_flip (mesh, edge);
  for (int i = 0; i < 6; i++)
    {
      int side = 3 * triangles[i / 3] + i % 3;

      self->of_edge[side] =
          ink_sums_edge (&self->sums, ink_mesh_start (mesh, side), ink_mesh_end (mesh, side));
      self->may_flip[side] = self->may_flip[MAX (mesh->twin[side], 0)] = TRUE;
    }
}

/* Flips take turns, but most edges can be ruled out at once. */
void
ink_refine_edges (InkRefiner *self)
{
  ink_refiner_sum_edges (self);
  ink_refiner_for_each (self, self->mesh->edges / 3, judge_sides, NULL);
  for (int edge = 0; edge < self->mesh->edges; edge++)
    if (self->may_flip[edge] && should_flip (self, edge))
      flip (self, edge);
}
