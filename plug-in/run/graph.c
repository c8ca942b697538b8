#include "graph.h"

struct InkGraph
{
  const InkEntry *entry;
  GeglNode *parent, *source, *filter;
  InkScene *scene;
  InkVecs anchors;
};

InkGraph *
ink_graph_new (const InkEntry *entry)
{
  InkGraph *graph = g_new0 (InkGraph, 1);

  graph->entry = entry;
  graph->parent = gegl_node_new ();
  graph->source = gegl_node_new_child (graph->parent, "operation", "gegl:buffer-source", NULL);
  graph->filter =
      gegl_node_new_child (graph->parent, "operation", ink_entry_operation (entry), NULL);
  gegl_node_link (graph->source, graph->filter);
  if (!ink_graph_control (graph))
    g_clear_pointer (&graph, ink_graph_free);
  return graph;
}

void
ink_graph_free (InkGraph *graph)
{
  g_object_unref (graph->parent);
  g_clear_pointer (&graph->scene, ink_scene_unref);
  g_free (graph);
}

static void
set_one (gpointer name, gpointer value, gpointer node)
{
  gegl_node_set_property (node, name, value);
}

void
ink_graph_set (InkGraph *graph, GHashTable *settings)
{
  g_hash_table_foreach (settings, set_one, graph->filter);
}

void
ink_graph_set_for_histogram (InkGraph *graph)
{
  for (const InkProperty *row = graph->entry->properties; row->name; row++)
    if (row->for_histogram)
      {
        g_auto (GValue) value = G_VALUE_INIT;

        g_value_init (&value, ink_entry_spec (graph->entry, row)->value_type);
        if (ink_property_choose (row, row->for_histogram, &value))
          gegl_node_set_property (graph->filter, row->name, &value);
      }
}

void
ink_graph_set_scene (InkGraph *graph, InkScene *scene)
{
  if (scene == graph->scene)
    return;
  g_clear_pointer (&graph->scene, ink_scene_unref);
  graph->scene = ink_scene_ref (scene);
  ink_graph_control (graph)->aux[INK_AUX_MASK] = NULL;
  for (int i = 0; graph->entry->inputs[i].name; i++)
    if (graph->entry->inputs[i].kind == INK_LAYER)
      ink_graph_control (graph)->aux[graph->entry->inputs[i].aux] = scene->inputs[i];
  if (scene->reads_selection)
    ink_graph_control (graph)->aux[scene->selection_is_subject ? INK_AUX_SUBJECT : INK_AUX_MASK] =
        scene->selection;
  if (scene->anchors)
    graph->anchors = (InkVecs){ (InkVec *)scene->anchors->data, scene->anchors->len, 0 };
  ink_graph_control (graph)->points = scene->anchors ? &graph->anchors : NULL;
  gegl_node_set (graph->source, "buffer", scene->pixels, NULL);
}

InkControl *
ink_graph_control (InkGraph *graph)
{
  return ink_control_of (graph->filter);
}

gboolean
ink_graph_makes_alpha (InkGraph *graph)
{
  return ink_graph_control (graph)->makes_alpha (gegl_node_get_gegl_operation (graph->filter));
}

int
ink_graph_reach (InkGraph *graph)
{
  return ink_graph_control (graph)->reach (gegl_node_get_gegl_operation (graph->filter));
}

int
ink_graph_halo (InkGraph *graph)
{
  return ink_graph_control (graph)->halo (gegl_node_get_gegl_operation (graph->filter));
}

gboolean
ink_graph_analyses_only_aux (InkGraph *graph)
{
  return ink_graph_control (graph)->analyses_only_aux (
      gegl_node_get_gegl_operation (graph->filter));
}

float
ink_graph_scale (InkGraph *graph, int width, int height)
{
  return ink_graph_control (graph)->scale (gegl_node_get_gegl_operation (graph->filter), width,
                                           height);
}

const Babl *
ink_graph_layer_format (InkGraph *graph)
{
  const Babl *format = gegl_buffer_get_format (graph->scene->pixels);

  return babl_format_has_alpha (format) || !ink_graph_makes_alpha (graph)
             ? format
             : ink_format_with_alpha (format);
}

GeglRectangle
ink_graph_bounds (InkGraph *graph)
{
  return gegl_node_get_bounding_box (graph->filter);
}

gboolean
ink_graph_render (InkGraph *graph, const GeglRectangle *rect, GeglBuffer *into, GError **error)
{
  const InkControl *control = ink_graph_control (graph);

  gegl_node_blit_buffer (graph->filter, into, rect, 0, GEGL_ABYSS_NONE);
  if (control->error)
    {
      g_propagate_error (error, g_error_copy (control->error));
      return FALSE;
    }
  return !g_cancellable_set_error_if_cancelled (control->cancellable, error);
}

gboolean
ink_graph_trace (InkGraph *graph, InkDrawing *drawing, GError **error)
{
  return ink_graph_control (graph)->trace (gegl_node_get_gegl_operation (graph->filter),
                                           graph->scene->pixels, drawing, error);
}

GeglRectangle
ink_graph_inked (InkGraph *graph)
{
  InkRect inked = ink_graph_control (graph)->inked (gegl_node_get_gegl_operation (graph->filter));

  return (GeglRectangle){ inked.x, inked.y, inked.width, inked.height };
}

gboolean
ink_graph_thresholds (InkGraph *graph, float levels[2])
{
  return ink_graph_control (graph)->thresholds (gegl_node_get_gegl_operation (graph->filter),
                                                levels);
}

char *
ink_graph_describe (InkGraph *graph)
{
  return ink_graph_control (graph)->describe (gegl_node_get_gegl_operation (graph->filter));
}

const char *
ink_graph_remark (InkGraph *graph)
{
  return ink_graph_control (graph)->remark (gegl_node_get_gegl_operation (graph->filter));
}

InkPlates
ink_graph_plates (InkGraph *graph)
{
  return ink_graph_control (graph)->plates (gegl_node_get_gegl_operation (graph->filter));
}

InkPalette
ink_graph_palette (InkGraph *graph)
{
  return ink_graph_control (graph)->palette (gegl_node_get_gegl_operation (graph->filter));
}

gboolean
ink_graph_has_figure (InkGraph *graph)
{
  return ink_graph_control (graph)->has_figure (gegl_node_get_gegl_operation (graph->filter));
}
