/* The filters that the plug-in offers. Everything else about them comes from their operations. */
#pragma once

#include <glib-object.h>

#define INK_MOST_INPUTS 3

#define INK_PROCEDURE_PREFIX "plug-in-inkfacet-"

typedef enum
{
  INK_RESULT_REPLACE,
  INK_RESULT_FILTER,
  INK_RESULT_NEW_LAYER,
  INK_RESULT_MASK,
  INK_RESULT_SELECTION,
  INK_RESULT_PATHS,
  INK_RESULTS,
} InkResult;

/* What the dialog's histogram counts. */
typedef enum
{
  INK_HISTOGRAM_NONE,
  INK_HISTOGRAM_TONES,
  INK_HISTOGRAM_EDGES,
  INK_HISTOGRAM_CRESTS,
} InkHistogramKind;

/* A layer, channel or path that the procedure takes beside its drawables. */
typedef struct
{
  const char *name, *label, *help;
  GType (*type) (void);
  /* The operation's pad for it; without that it is passed as a guide. */
  const char *pad;
  /* The dialog offers a layer whose name matches this expression. May be NULL. */
  const char *likely_name;
} InkInput;

typedef struct
{
  /* After "inkfacet:" the operation, after INK_PROCEDURE_PREFIX the procedure. */
  const char *name;
  const char *menu;
  /* Bit n is set if InkResult n makes sense. */
  guint results;
  /* Its page in the manual. */
  const char *page;
  InkHistogramKind histogram;
  /* Conditions on its settings; see condition.h. */
  const char *reads_selection_when, *grows_canvas_when;
  /* Ended by an empty one. */
  InkInput inputs[INK_MOST_INPUTS + 1];
} InkEntry;

/* Ended by an empty one. */
extern const InkEntry ink_catalogue[];

const InkEntry *ink_catalogue_find (const char *name);
/* An interned string. */
const char *ink_entry_operation (const InkEntry *entry);
/* Translated. */
const char *ink_entry_title (const InkEntry *entry);

static inline gboolean
ink_entry_gives (const InkEntry *entry, InkResult result)
{
  return (entry->results & 1u << result) != 0;
}
