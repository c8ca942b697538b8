/* All that is declared about a filter. The operation and the procedure are both made from it. */
#pragma once

#include "filter.h"
#include "property.h"

#define INK_MAX_INPUTS 5
#define INK_FOLLOW_SCALE "follow-scale"

#define INK_MENU_EDGE_DETECT "<Image>/Filters/Edge-Detect"
#define INK_MENU_BLUR "<Image>/Filters/Blur"
#define INK_MENU_ARTISTIC "<Image>/Filters/Artistic"

typedef enum
{
  INK_RESULT_REPLACE,
  INK_RESULT_FILTER,
  INK_RESULT_NEW_LAYER,
  INK_RESULT_MASK,
  INK_RESULT_SELECTION,
  INK_RESULT_PATHS,
  INK_RESULT_LAYERS,
  INK_RESULTS,
} InkResult;

#define INK_GIVES_PIXELS (1u << INK_RESULT_REPLACE | 1u << INK_RESULT_NEW_LAYER)
#define INK_GIVES_FILTER (1u << INK_RESULT_FILTER)
#define INK_GIVES_MASKS (1u << INK_RESULT_MASK | 1u << INK_RESULT_SELECTION)
#define INK_GIVES_PATHS (1u << INK_RESULT_PATHS)
#define INK_GIVES_LAYERS (1u << INK_RESULT_LAYERS)

typedef enum
{
  INK_HISTOGRAM_NONE,
  /* Of the input. */
  INK_HISTOGRAM_TONES,
  /* Of the result, which is a strength or its square root. */
  INK_HISTOGRAM_EDGES,
  INK_HISTOGRAM_CRESTS,
} InkHistogramKind;

/* The dialog's histogram, by the names of settings and conditions on them. Any may be NULL. */
typedef struct
{
  InkHistogramKind kind;
  /* What can be dragged, from the lowest; and the switch that has the filter choose those. */
  const char *markers[2], *automatic;
  /* With a steepness, a sigmoid is drawn through the first marker. */
  const char *steepness, *is_linear_when, *is_step_when;
} InkHistogramInfo;

struct InkEntry
{
  /* After "inkfacet:" the operation, after "plug-in-inkfacet-" the procedure. */
  const char *name;
  const char *title, *description, *categories;
  const InkFilter *filter;
  /* The procedure's arguments after `svg-file`, ended by an empty one. Scripts pass them in this
   * order, so a new one of any kind goes to the end. */
  const InkProperty *properties;
  /* Sets the parameters that no property does. May be NULL. */
  void (*init_params) (gpointer params);
  /* The scale that `follow-scale` follows, if it is not simply the picture's. May be NULL. */
  float (*find_scale) (gconstpointer params, int width, int height);

  const char *menu;
  /* It is in the Select menu too, and its dialog starts on a selection. */
  gboolean selects;
  /* Bit n is set if InkResult n makes sense. */
  guint results;
  /* Its page in the manual. */
  const char *page;
  InkHistogramInfo histogram;
  /* A condition on its settings. The selection is then the filter's mask. */
  const char *reads_selection_when;
  /* The name of a switch. */
  const char *grows_canvas_when;

  /* Its passes show one scene, and so belong to one view layer. */
  gboolean inputs_are_one_view;

  /* Not declared: the catalogue copies the extra inputs here, and ends them by an empty one. */
  InkProperty inputs[INK_MAX_INPUTS + 1];
};

/* NULL if it has none. */
static inline const InkProperty *
ink_entry_row (const InkEntry *entry, const char *name)
{
  for (const InkProperty *row = entry->properties; row->name; row++)
    if (g_str_equal (row->name, name))
      return row;
  return NULL;
}

/* The module leaves its catalogue on gegl_config() under this key, for the plug-in. The two are
 * installed separately: change the number with any structure that they share. */
#define INK_CATALOGUE_KEY "inkfacet-catalogue-5"
