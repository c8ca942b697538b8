/* What a filter is: stages that look at the whole picture, then tiles drawn in any order.
 *
 * Coordinates start at the picture's top left corner, wherever the host keeps it.
 */
#pragma once

#include "drawing.h"
#include "source.h"

#define INK_MOST_STAGES 4
#define INK_MOST_SIDES 3

typedef struct
{
  gconstpointer params;
  const InkSource *input;
  /* Further pictures in the input's coordinates, such as a mask or render passes. Any may be NULL.
   */
  const InkSource *side[INK_MOST_SIDES];
  /* The part of the input that all of those cover. */
  InkRect shared;
  /* Places that the user has marked, or NULL. */
  const InkVecs *points;
  /* Tiles are to have one grey value a pixel. Only for a filter that `is_grey`. */
  gboolean draws_grey;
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
  /* How far past the picture, or the run's points, it may draw; and where it does draw, once the
   * stages are done. Both NULL if it stays inside. */
  int (*margin) (gconstpointer params);
  InkRect (*inked) (const InkRun *run);
  /* Whether an opaque input can give a result that is not. NULL for never. */
  gboolean (*makes_alpha) (gconstpointer params);
  /* Whether every result is opaque and grey. NULL for never. */
  gboolean (*is_grey) (gconstpointer params);
  /* Writes the tile as perceptual RGBA, not weighted by alpha, row after row. */
  void (*draw) (const InkRun *run, InkRect tile, InkScratch *scratch, float *out);
  /* The result as vectors. May be NULL. */
  void (*trace) (const InkRun *run, InkDrawing *drawing);
  /* A few words for the user on what the stages found. May be NULL. */
  char *(*describe) (const InkRun *run);
  /* The low and the high threshold that are in force. May be NULL. */
  void (*thresholds) (const InkRun *run, float levels[2]);
} InkFilter;
