/* The classic look: a Delaunay mesh of points drawn from the edges, and some spread evenly. */
#include "edges/ridges.h"
#include "hash.h"
#include "placement.h"

/* A crest has room for few points; those that fall together are drawn again, evenly. */
#define MAX_ROUNDS 20

typedef struct
{
  InkJob *job;
  const InkSurvey *survey;
  InkMesh *mesh;
  guint32 seed;
} Placing;

/* Draws points by a density over the reduced pixels, one from each equal share of its sum. */
static void
draw_points (Placing *self, const float *density, int count, float jitter)
{
  const InkReduced *picture = self->survey->picture;
  int width = picture->source.width, cell = (int)picture->factor * INK_SUBPIXELS;
  gsize pixels = (gsize)width * picture->source.height;
  g_autofree InkPoint *points = ink_job_new (self->job, InkPoint, count);
  guint32 seed = self->seed = ink_hash (self->seed, 0);
  double total = 0, passed = 0;
  int drawn = 0;

  for (gsize i = 0; i < pixels; i++)
    total += density[i];
  for (gsize i = 0; points && total > 0 && i < pixels; i++)
    for (passed += density[i];
         drawn < count && passed * count > (drawn + (double)ink_random (seed, 3 * drawn)) * total;
         drawn++)
      {
        int x = (int)(i % width) * cell
                + (int)((0.5f + jitter * (ink_random (seed, 3 * drawn + 1) - 0.5f)) * (float)cell);
        int y = (int)(i / width) * cell
                + (int)((0.5f + jitter * (ink_random (seed, 3 * drawn + 2) - 0.5f)) * (float)cell);

        points[drawn] = (InkPoint){ MIN (x, self->survey->width * INK_SUBPIXELS),
                                    MIN (y, self->survey->height * INK_SUBPIXELS) };
      }
  ink_mesh_insert_all (self->job, self->mesh, points, drawn);
}

static void
place_on_frame (Placing *self)
{
  InkMesh *mesh = self->mesh;
  const InkReduced *picture = self->survey->picture;
  int cell = (int)picture->factor * INK_SUBPIXELS, max = (mesh->room - mesh->vertices) / 16;
  double spacing = 2 * sqrt ((double)mesh->point[2].x * mesh->point[2].y / mesh->room);

  for (int side = 0; side < 4; side++)
    {
      InkPoint from = mesh->point[side], to = mesh->point[(side + 1) % 4];
      gint64 parts = MIN ((int)((ABS (to.x - from.x) + ABS (to.y - from.y)) / spacing), max + 1);

      for (gint64 i = 1; i < parts; i++)
        {
          InkPoint at = { from.x + (int)((to.x - from.x) * i / parts),
                          from.y + (int)((to.y - from.y) * i / parts) };

          if (self->survey->weight[(gsize)(MAX (at.y - 1, 0) / cell) * picture->source.width
                                   + MAX (at.x - 1, 0) / cell]
              > 0)
            ink_mesh_insert (mesh, at);
        }
    }
}

static void
place_on_crests (Placing *self, int count)
{
  const InkSource *picture = &self->survey->picture->source;
  gsize pixels = (gsize)picture->width * picture->height;
  float sigma = sqrtf ((float)pixels / (float)self->mesh->room) / 8;
  InkRidges *ridges = ink_ridges_find (self->job, picture, CLAMP (sigma, 1.0f, 4.0f));
  g_autofree float *density = ink_job_new (self->job, float, pixels);

  if (!ink_job_stopped (self->job))
    {
      for (gsize i = 0; i < pixels; i++)
        {
          gssize index = ink_framed_index (ridges->stride, (int)(i % picture->width),
                                           (int)(i / picture->width));
          float strength =
              ridges->offset[index] ? ink_strength_decode (ridges->strength[index]) : 0;

          strength = MIN (strength, 0.4f);
          density[i] = strength > 0.01f ? strength * strength * self->survey->weight[i] : 0;
        }
      draw_points (self, density, count, 0);
    }
  g_clear_pointer (&ridges, ink_ridges_free);
}

void
ink_place_on_edges (InkJob *job, const InkSurvey *survey, const InkMeshSettings *settings,
                    InkMesh *mesh)
{
  Placing placing = { job, survey, mesh, settings->seed };

  place_on_frame (&placing);
  place_on_crests (&placing,
                   (int)((float)(mesh->room - mesh->vertices) * (1 - settings->even_share)));
  for (int round = 0; round < MAX_ROUNDS && mesh->vertices < mesh->room && !ink_job_stopped (job);
       round++)
    draw_points (&placing, survey->weight, mesh->room - mesh->vertices, 1);
}
