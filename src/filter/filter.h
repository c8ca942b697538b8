/* What a filter is: analyses of the whole picture, then tiles drawn in any order. */
#pragma once

#include "cache.h"
#include "drawing.h"

typedef enum
{
  INK_BACKGROUND_AUTO,
  INK_BACKGROUND_KEEP,
  INK_BACKGROUND_CALM,
  INK_BACKGROUND_REMOVE,
} InkBackground;

/* What a filter wants to know of the picture, and to have done to it. */
typedef struct
{
  InkBackground background;
  gboolean faces;
  /* The filter reads the subject itself; or the subject is shown in the filter's place. */
  gboolean reads_subject, shows_subject;
  /* How far a calm background is faded towards the paper, and blurred, from 0 to 1. */
  float fading, blurring;
} InkAttention;

#define INK_NO_ATTENTION ((InkAttention){ .background = INK_BACKGROUND_KEEP })

typedef struct
{
  gsize params_size;
  /* Completes what the user has asked for. May be NULL. */
  void (*attend) (gconstpointer params, InkAttention *attention);
  /* The analyses that the functions below read. NULL for none. */
  InkListFunc list_analyses;
  /* Whether they read only the aux inputs, and nothing else reads those. NULL for never. */
  gboolean (*analyses_only_aux) (gconstpointer params);
  /* How far past a tile `draw` reads the input. NULL for not at all. */
  int (*halo) (gconstpointer params);
  /* How far past the picture, or the run's points, it may draw; and where it does draw, once the
   * analyses are done. Both NULL if it stays inside. */
  int (*margin) (gconstpointer params);
  InkRect (*inked) (const InkRun *run);
  /* Whether an opaque input can give a result that is not. NULL for never. */
  gboolean (*makes_alpha) (gconstpointer params);
  /* Whether every result is opaque and grey. NULL for never. */
  gboolean (*is_grey) (gconstpointer params);
  /* Writes the tile as perceptual RGBA, not weighted by alpha, row after row. */
  void (*draw) (const InkRun *run, InkRect tile, InkScratch *scratch, float *out);
  /* The result as vectors; it may read the input too. May be NULL. */
  void (*trace) (const InkRun *run, InkDrawing *drawing);
  /* Adds the plates that `draw` can give. NULL for none. */
  void (*list_plates) (const InkRun *run, InkPlates *plates);
  /* The colours that it has chosen, or NULL. May be NULL. */
  const InkPalette *(*palette) (const InkRun *run);
  /* A few words for the user on what the analyses found. May be NULL. */
  char *(*describe) (const InkRun *run);
  /* Why the result may not be what the user expects, or NULL. May be NULL. */
  const char *(*remark) (const InkRun *run);
  /* The low and the high threshold that are in force. May be NULL. */
  void (*thresholds) (const InkRun *run, float levels[2]);
} InkFilter;
