/* A filter's operation, run in this process. It makes no call to GIMP. */
#pragma once

#include "control.h"
#include "scene.h"

typedef struct InkGraph InkGraph;

/* NULL if the module is of another version than the plug-in. */
InkGraph *ink_graph_new (const InkEntry *entry);
void ink_graph_free (InkGraph *graph);

/* Whatever does not change is not computed again. */
void ink_graph_set (InkGraph *graph, GHashTable *settings);
/* Changes the settings so that the result is what the entry's histogram counts. */
void ink_graph_set_for_histogram (InkGraph *graph);
void ink_graph_set_scene (InkGraph *graph, InkScene *scene);

InkControl *ink_graph_control (InkGraph *graph);
gboolean ink_graph_makes_alpha (InkGraph *graph);
int ink_graph_reach (InkGraph *graph);
int ink_graph_halo (InkGraph *graph);
gboolean ink_graph_analyses_only_aux (InkGraph *graph);
float ink_graph_scale (InkGraph *graph, int width, int height);

/* The scene's own format, with alpha if the result needs that. */
const Babl *ink_graph_layer_format (InkGraph *graph);
GeglRectangle ink_graph_bounds (InkGraph *graph);
gboolean ink_graph_render (InkGraph *graph, const GeglRectangle *rect, GeglBuffer *into,
                           GError **error);

gboolean ink_graph_trace (InkGraph *graph, InkDrawing *drawing, GError **error);

/* These tell what the last rendering found; InkControl says more. */
GeglRectangle ink_graph_inked (InkGraph *graph);
gboolean ink_graph_thresholds (InkGraph *graph, float levels[2]);
InkPlates ink_graph_plates (InkGraph *graph);
InkPalette ink_graph_palette (InkGraph *graph);
gboolean ink_graph_has_figure (InkGraph *graph);
char *ink_graph_describe (InkGraph *graph);
const char *ink_graph_remark (InkGraph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkGraph, ink_graph_free)
