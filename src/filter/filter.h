/* What a filter is: stages that look at the whole picture, then tiles drawn in any order.
 *
 * Coordinates start at the picture's top left corner, wherever the host keeps it.
 */
#pragma once

#include "job.h"
#include "source.h"

#define INK_MOST_STAGES 4

typedef struct
{
  gconstpointer params;
  const InkSource *input;
  InkJob *job;
  /* What the stages so far have returned. */
  gpointer const *stage;
} InkRun;

typedef struct
{
  /* The result may be partial or NULL if the job has stopped. */
  gpointer (*run) (const InkRun *run);
  GDestroyNotify free;
} InkStage;

typedef struct
{
  gsize params_size;
  InkStage stages[INK_MOST_STAGES];
  /* How far past a tile `draw` reads the input. NULL for not at all. */
  int (*halo) (gconstpointer params);
  /* Whether an opaque input can give a result that is not. NULL for never. */
  gboolean (*makes_alpha) (gconstpointer params);
  /* Writes the tile as perceptual RGBA, not weighted by alpha, row after row. */
  void (*draw) (const InkRun *run, InkRect tile, InkScratch *scratch, float *out);
} InkFilter;
