/* What the benchmark cannot reach from Python: a filter without GEGL, and the dialog's renderer. */
#include "bare.h"
#include "dialog/renderer.h"
#include "operations.h"

#include <gmodule.h>

G_MODULE_EXPORT gboolean inside_run_filter (GeglNode *settings, const guint8 *pixels, int width,
                                            int height, int bytes);
G_MODULE_EXPORT double inside_time_preview (const char *name, GeglBuffer *layer, const char *slider,
                                            double value);

/* Runs a node's filter on RGB or RGBA bytes, and keeps no result. */
gboolean
inside_run_filter (GeglNode *settings, const guint8 *pixels, int width, int height, int bytes)
{
  const InkEntry *entry = ink_operations ();

  while (!g_str_equal (gegl_node_get_operation (settings) + strlen ("inkfacet:"), entry->name))
    entry++;

  g_autofree gpointer params = ink_entry_new_params (entry);
  for (const InkProperty *property = entry->properties; property->name; property++)
    if (ink_property_is_in_operation (property))
      {
        g_auto (GValue) value = G_VALUE_INIT;

        gegl_node_get_property (settings, property->name, &value);
        ink_property_store (property, &value, babl_format ("R'G'B'A float"), params);
      }
  return run_bare (entry, params, (BarePicture){ pixels, width, height, bytes },
                   gegl_parallel_distribute, NULL);
}

static gboolean
go_on (gpointer unused)
{
  return G_SOURCE_CONTINUE;
}

/* From new settings until all of the view is ready for the screen. */
static double
time_view (InkRenderer *renderer, InkScene *scene, GHashTable *settings, const GeglRectangle *view,
           guchar *screen)
{
  gint64 start = g_get_monotonic_time ();

  ink_renderer_start (renderer, scene, settings, INK_RESULT_REPLACE);
  for (gboolean is_whole = FALSE; !is_whole;)
    {
      g_main_context_iteration (NULL, TRUE);
      g_auto (InkRenderStatus) status = ink_renderer_status (renderer);
      g_assert (!status.failure);
      is_whole = status.view_is_whole;
    }
  ink_renderer_read (renderer, view, 1, screen, 4 * view->width);
  return (double)(g_get_monotonic_time () - start) / G_USEC_PER_SEC;
}

/* The seconds that a 1280 × 800 preview takes to follow a slider: the best of five changes. */
double
inside_time_preview (const char *name, GeglBuffer *layer, const char *slider, double value)
{
  GeglRectangle view = { gegl_buffer_get_width (layer) / 2 - 640,
                         gegl_buffer_get_height (layer) / 2 - 400, 1280, 800 };
  InkRenderer *renderer = ink_renderer_new (ink_catalogue_find (name), go_on, NULL);
  g_autoptr (InkScene) scene = g_atomic_rc_box_new0 (InkScene);
  g_autoptr (GPtrArray) orders =
      g_ptr_array_new_with_free_func ((GDestroyNotify)g_hash_table_unref);
  g_autofree guchar *screen = g_malloc ((gsize)4 * view.width * view.height);
  GValue values[6] = { 0 };
  double best = INFINITY;

  scene->pixels = g_object_ref (layer);
  ink_renderer_set_view (renderer, &view);
  for (int i = 0; i < 6; i++)
    {
      g_ptr_array_add (orders, g_hash_table_new (g_str_hash, g_str_equal));
      g_value_set_double (g_value_init (&values[i], G_TYPE_DOUBLE), value * (1 + 0.01 * i));
      g_hash_table_insert (orders->pdata[i], (gpointer)slider, &values[i]);
      double time = time_view (renderer, scene, orders->pdata[i], &view, screen);
      best = i ? MIN (best, time) : best;
    }
  ink_renderer_free (renderer);
  return best;
}
