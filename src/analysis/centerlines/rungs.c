/* Shading and stray passes leave a mesh of faint strokes between the firm ones, like the rungs of a
 * ladder. An inker leaves out what is faint, joins nothing new and stays close to other lines. */
#include "steps.h"

#include "lines/linker.h"
#include "lines/thinning.h"
#include "portable.h"

/* In stroke widths: the longest rung, the longest way around it, and how far it may stray from
 * that. */
#define LONGEST_RUNG 12
#define LONGEST_DETOUR 22
#define FARTHEST_STRAY 2.2f
#define WIDEST_STROKE 6.0f
#define FAINT (1.15f * INK_SURE_MERIT)
#define ROUNDS 3

typedef struct
{
  int chain;
  float darkness;
} Rung;

typedef struct
{
  InkJob *job;
  InkLineMap *map;
  const InkLinker *linker;
  float width;
  /* Taken from the map while a detour is sought. */
  InkPiece reached;
} Pruning;

/* Without its ends, where it shares the others' ink. */
static float
mean_along (const InkLinker *linker, const InkLineMap *values, int chain)
{
  int length = ink_linker_length (linker, 2 * chain), end = length / 4;
  float sum = 0;

  for (int step = end; step <= length - end; step++)
    sum += values->weight[ink_linker_pixel (linker, 2 * chain, step)];
  return sum / (float)(length - 2 * end + 1);
}

static void
take (Pruning *self, guint32 pixel)
{
  if (self->map->weight[pixel]
      && ink_list_push (self->job, &self->reached, (InkTaken){ pixel, self->map->weight[pixel] }))
    self->map->weight[pixel] = 0;
}

/* Whether the pixels that were reached, from `first` on, lie near all of the chain. */
static gboolean
hugs (const Pruning *self, int chain, gsize first)
{
  for (int step = 0; step < ink_linker_length (self->linker, 2 * chain); step++)
    {
      InkVec at = ink_linker_place (self->linker, 2 * chain, step);
      gsize k = first;

      while (k < self->reached.count
             && ink_distance (at, ink_line_map_place (self->map, self->reached.at[k].pixel))
                    > FARTHEST_STRAY * self->width)
        k++;
      if (k == self->reached.count)
        return FALSE;
    }
  return TRUE;
}

static void
take_if_needless (Pruning *self, int chain)
{
  int length = ink_linker_length (self->linker, 2 * chain),
      root = 2 * chain + (ink_linker_degree (self->linker, 2 * chain) == 1);
  guint32 goal = ink_linker_pixel (self->linker, root, length);

  self->reached.count = 0;
  for (int step = 1; step < length + (ink_linker_degree (self->linker, root ^ 1) == 1); step++)
    take (self, ink_linker_pixel (self->linker, root, step));

  gsize own = self->reached.count;
  take (self, ink_linker_pixel (self->linker, root, 0));
  for (gsize next = own, steps = 0;
       (float)steps < (self->map->weight[goal] ? LONGEST_DETOUR * self->width
                                               : (float)length + FARTHEST_STRAY * self->width);
       steps++)
    for (gsize end = self->reached.count; next < end; next++)
      for (int way = 0; way < 8; way++)
        take (self, (guint32)(self->reached.at[next].pixel + ink_line_map_step (self->map, way)));
  for (gsize k = !self->map->weight[goal] && hugs (self, chain, own) ? own : 0;
       k < self->reached.count; k++)
    self->map->weight[self->reached.at[k].pixel] = self->reached.at[k].weight;
}

static int
faintest_first (const void *one, const void *other)
{
  const Rung *a = one, *b = other;

  return (a->darkness > b->darkness) - (a->darkness < b->darkness);
}

void
ink_take_rungs (InkJob *job, const InkScan *scan, InkLineMap *map)
{
  for (int round = 0; round < ROUNDS; round++)
    {
      InkLinker linker = ink_linker_new (job, map);
      Pruning self = { job, map, &linker, .width = MIN (scan->stroke_width, WIDEST_STROKE) };
      INK_LIST (Rung) rungs = { 0 };

      for (int chain = 0; chain < (int)linker.graph.chains.count && !ink_job_stopped (job); chain++)
        if (!linker.graph.chains.at[chain].closed
            && MAX (ink_linker_degree (&linker, 2 * chain),
                    ink_linker_degree (&linker, 2 * chain + 1))
                   > 2
            && (float)ink_linker_length (&linker, 2 * chain) < LONGEST_RUNG * self.width
            && mean_along (&linker, scan->merit, chain) < FAINT)
          (void)ink_list_push (job, &rungs,
                               (Rung){ chain, mean_along (&linker, scan->darkness, chain) });
      if (rungs.count)
        ink_sort (rungs.at, rungs.count, sizeof *rungs.at, faintest_first);
      for (gsize k = 0; k < rungs.count && !ink_job_stopped (job); k++)
        take_if_needless (&self, rungs.at[k].chain);
      g_free (rungs.at);
      g_free (self.reached.at);
      ink_linker_clear (&linker);
      if (!rungs.count)
        break;
      ink_line_map_thin (job, map);
    }
}
