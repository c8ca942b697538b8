/* Whole-picture results that have a name and a type, and that filters share.
 *
 * An analysis sees the pictures, its own settings and the analyses that it needs, and nothing else.
 * Its settings hold theirs, so equal settings mean an equal result.
 */
#pragma once

#include "plate.h"
#include "polyline.h"
#include "source.h"

/* The pictures that a filter may read beside its input. The render passes come first. */
typedef enum
{
  INK_AUX_DEPTH,
  INK_AUX_NORMAL,
  INK_AUX_ID,
  INK_AUX_MASK,
  INK_AUX_SUBJECT,
  INK_MAX_AUX
} InkAux;

typedef struct InkCache InkCache;
typedef struct InkNeeds InkNeeds;

typedef struct InkSubject InkSubject;
typedef struct InkFaces InkFaces;

/* What is known of the picture, before any analysis of a filter. It counts as a part of the
 * picture. */
typedef struct
{
  /* Each is NULL where there is none, or none is asked for. */
  const InkSubject *subject;
  const InkFaces *faces;
  /* Faces were looked for, so a subject without one is no person. */
  gboolean seeks_faces;
  /* The user wants less of the background, but it is not known where that is. */
  gboolean is_unparted;
  /* What becomes of the background. The input shows it so already; this is the layer itself. */
  gboolean calms, fades, removes;
  /* It was to be removed, but the mask is too vague for more than calming. */
  gboolean only_calms;
  const InkSource *photo;
  /* What a dim photo was multiplied by to look for faces; see subject/push.h. */
  float gain;
} InkSight;

/* What an analysis or a filter works on. Coordinates start at the input's top left corner. */
typedef struct
{
  /* The analysis's settings, or the filter's parameters. */
  gconstpointer params;
  const InkSource *input;
  /* Any may be NULL. */
  const InkSource *aux[INK_MAX_AUX];
  /* The part of the input that all render passes cover. */
  InkRect shared;
  /* Places that the user has marked, or NULL. */
  const InkVecs *points;
  /* Tiles are to have one grey value a pixel. Only for a filter that `is_grey`. */
  gboolean draws_grey;
  /* What of the result the tiles are to show. */
  InkPlate plate;
  InkSight sight;
  InkJob *job;
  const InkCache *cache;
} InkRun;

typedef struct
{
  const char *name;
  /* May be NULL. */
  void (*list_needs) (gconstpointer settings, InkNeeds *needs);
  /* The result may be partial or NULL if the job has stopped. */
  gpointer (*run) (const InkRun *run);
  GDestroyNotify free;
  /* Too large to keep: it goes once the analyses that need it are done. */
  gboolean is_transient;
} InkAnalysis;

/* The settings of an analysis that has none. */
typedef struct
{
  int none;
} InkNoSettings;

#define INK_NO_SETTINGS ((InkNoSettings){ 0 })

void ink_needs_add (InkNeeds *needs, const InkAnalysis *analysis, gconstpointer settings,
                    gsize size);
gconstpointer ink_cache_get (const InkCache *cache, const InkAnalysis *analysis,
                             gconstpointer settings);

/* Declares ink_NAME_analysis, with ink_need_NAME() to ask for it and ink_get_NAME() to read it.
 * Settings are compared as bytes, so they have no pointers and no padding. */
#define INK_DECLARE_ANALYSIS(name, Result, Settings)                                               \
  extern const InkAnalysis ink_##name##_analysis;                                                  \
  static inline void ink_need_##name (InkNeeds *needs, Settings settings)                          \
  {                                                                                                \
    ink_needs_add (needs, &ink_##name##_analysis, &settings, sizeof settings);                     \
  }                                                                                                \
  static inline const Result *ink_get_##name (const InkRun *run, Settings settings)                \
  {                                                                                                \
    return ink_cache_get (run->cache, &ink_##name##_analysis, &settings);                          \
  }

static inline gboolean
ink_run_has_passes (const InkRun *run)
{
  return run->aux[INK_AUX_DEPTH] || run->aux[INK_AUX_NORMAL] || run->aux[INK_AUX_ID];
}
