#include "thumbnails.h"

#include "settings/arguments.h"
#include "settings/lengths.h"

#include <libgimp/gimpui.h>
#include <math.h>

/* Of the copy that is filtered. A look needs as many as it has at any size; a line of one pixel
 * has to stay in sight, and gets so many for each of the thumbnail's. */
#define PIXELS_FOR_LOOKS 150000.0
#define PIXELS_FOR_EDGES 3.0
#define POLL_MILLISECONDS 80

typedef struct
{
  const InkEntry *entry;
  GHashTable *settings;
  InkScene *scene;
  GtkWidget *image;
  int scale_factor;
  /* The main thread sets the first. Only the drawing thread knows the second. */
  int is_in_view;
  gboolean is_taken;
  /* One of them is set once it is finished. */
  cairo_surface_t *picture;
  GError *failure;
} Order;

struct InkThumbnails
{
  int width, height;
  GPtrArray *orders;
  /* A filter's looks share a graph, and so its analyses. All share what the networks find. */
  GHashTable *graphs, *glances;
  /* Each scene's small copy: for edges, and for looks. */
  GHashTable *copies[2];
  GCancellable *cancellable;
  GThread *thread;
  GAsyncQueue *finished;
  guint shown, poll;
};

static GeglBuffer *
reduced (GeglBuffer *buffer, double scale, int filter)
{
  const GeglRectangle *whole = gegl_buffer_get_extent (buffer);
  GeglRectangle rect = { (int)(whole->x * scale), (int)(whole->y * scale),
                         MAX ((int)(whole->width * scale), 1),
                         MAX ((int)(whole->height * scale), 1) };
  const Babl *format = babl_format_is_palette (gegl_buffer_get_format (buffer))
                           ? babl_format ("R'G'B'A u8")
                           : gegl_buffer_get_format (buffer);
  g_autofree guint8 *pixels =
      g_malloc0_n ((gsize)rect.width * rect.height, babl_format_get_bytes_per_pixel (format));
  GeglBuffer *copy = gegl_buffer_new (&rect, format);

  gegl_buffer_get (buffer, &rect, scale, format, pixels, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_CLAMP | filter);
  gegl_buffer_set (copy, &rect, 0, format, pixels, GEGL_AUTO_ROWSTRIDE);
  return copy;
}

/* Render passes are numbers, which must not be mixed. */
static InkScene *
small_scene (InkThumbnails *self, const Order *order)
{
  gboolean is_look = ink_entry_row (order->entry, INK_FOLLOW_SCALE) || order->entry->selects
                     || ink_entry_gives (order->entry, INK_RESULT_LAYERS);
  InkScene *scene = order->scene, *small = g_hash_table_lookup (self->copies[is_look], scene);

  if (small)
    return small;

  double scale =
      MIN (sqrt ((is_look ? PIXELS_FOR_LOOKS : PIXELS_FOR_EDGES * self->width * self->height)
                 / gegl_buffer_get_width (scene->pixels) / gegl_buffer_get_height (scene->pixels)),
           1);
  small = g_atomic_rc_box_new0 (InkScene);
  small->pixels = reduced (scene->pixels, scale, GEGL_BUFFER_FILTER_AUTO);
  for (int i = 0; i < INK_MAX_INPUTS; i++)
    if (scene->inputs[i])
      small->inputs[i] = reduced (scene->inputs[i], scale, GEGL_BUFFER_FILTER_NEAREST);
  g_hash_table_insert (self->copies[is_look], ink_scene_ref (scene), small);
  return small;
}

/* These do not follow the picture's size by themselves. */
static void
shorten_lengths (const InkEntry *entry, GHashTable *settings, double scale)
{
  for (const InkProperty *row = entry->properties; row->name; row++)
    if (row->unit == INK_PIXELS && g_hash_table_contains (settings, row->name))
      {
        GValue *value = g_hash_table_lookup (settings, row->name);

        ink_value_set_number (value, MAX (ink_value_number (value) * scale, row->min));
      }
}

static InkGraph *
graph_for (InkThumbnails *self, const Order *order)
{
  InkGraph *graph = g_hash_table_lookup (self->graphs, order->entry);
  InkScene *small = small_scene (self, order);

  if (!graph)
    g_hash_table_insert (self->graphs, (gpointer)order->entry,
                         graph = ink_graph_new (order->entry));
  ink_graph_control (graph)->cancellable = self->cancellable;
  ink_graph_control (graph)->glances = self->glances;
  shorten_lengths (order->entry, order->settings,
                   (double)gegl_buffer_get_width (small->pixels)
                       / gegl_buffer_get_width (order->scene->pixels));
  ink_graph_set_scene (graph, small);
  ink_graph_set (graph, order->settings);
  return graph;
}

static cairo_surface_t *
draw (InkThumbnails *self, Order *order)
{
  InkGraph *graph = graph_for (self, order);
  GeglRectangle bounds = ink_graph_bounds (graph);
  g_autoptr (GeglBuffer) result = gegl_buffer_new (&bounds, babl_format ("R'G'B'A u8"));

  if (!ink_graph_render (graph, &bounds, result, &order->failure))
    return NULL;

  double scale = order->scale_factor
                 * MIN ((double)self->width / bounds.width, (double)self->height / bounds.height);
  GeglRectangle rect = { (int)(bounds.x * scale), (int)(bounds.y * scale),
                         MAX ((int)(bounds.width * scale), 1),
                         MAX ((int)(bounds.height * scale), 1) };
  cairo_surface_t *picture =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, rect.width, rect.height);

  gegl_buffer_get (result, &rect, scale, babl_format ("cairo-ARGB32"),
                   cairo_image_surface_get_data (picture), cairo_image_surface_get_stride (picture),
                   GEGL_ABYSS_CLAMP);
  cairo_surface_mark_dirty (picture);

  /* Ink on transparency would not show in a dark theme. */
  cairo_t *cr = cairo_create (picture);
  cairo_set_operator (cr, CAIRO_OPERATOR_DEST_OVER);
  cairo_set_source_rgb (cr, 0.75, 0.75, 0.75);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_set_device_scale (picture, order->scale_factor, order->scale_factor);
  return picture;
}

static Order *
next_order (const InkThumbnails *self)
{
  Order *next = NULL;

  for (guint i = self->orders->len; i-- > 0;)
    {
      Order *order = self->orders->pdata[i];

      if (!order->is_taken
          && (!next
              || g_atomic_int_get (&order->is_in_view) >= g_atomic_int_get (&next->is_in_view)))
        next = order;
    }
  return next;
}

static gpointer
work (gpointer data)
{
  InkThumbnails *self = data;

  for (Order *order;
       !g_cancellable_is_cancelled (self->cancellable) && (order = next_order (self));)
    {
      order->is_taken = TRUE;
      order->picture = draw (self, order);
      g_async_queue_push (self->finished, order);
    }
  return NULL;
}

static gboolean
show_finished (gpointer data)
{
  InkThumbnails *self = data;

  for (Order *order; (order = g_async_queue_try_pop (self->finished)); self->shown++)
    if (order->picture)
      gtk_image_set_from_surface (GTK_IMAGE (order->image), order->picture);
    else
      g_object_set (order->image, "icon-name", GIMP_ICON_DIALOG_INFORMATION, "icon-size",
                    GTK_ICON_SIZE_DND, "tooltip-text", order->failure->message, NULL);
  self->poll = self->shown < self->orders->len ? self->poll : 0;
  return self->poll != 0;
}

static Order *
new_order (const InkRequest *request, InkScene *scene)
{
  Order *order = g_new0 (Order, 1);

  ink_lengths_settle (request, NULL);
  order->entry = request->entry;
  order->settings = ink_arguments_settings (request->entry, request->config);
  order->scene = ink_scene_ref (scene);
  return order;
}

static void
free_order (gpointer data)
{
  Order *order = data;

  if (order->image)
    g_signal_handlers_disconnect_by_data (order->image, order);
  g_clear_object (&order->image);
  g_hash_table_unref (order->settings);
  ink_scene_unref (order->scene);
  g_clear_pointer (&order->picture, cairo_surface_destroy);
  g_clear_error (&order->failure);
  g_free (order);
}

InkThumbnails *
ink_thumbnails_new (int width, int height)
{
  InkThumbnails *self = g_new (InkThumbnails, 1);

  *self = (InkThumbnails){ width,
                           height,
                           g_ptr_array_new_with_free_func (free_order),
                           g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)ink_graph_free),
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                           .cancellable = g_cancellable_new (),
                           .finished = g_async_queue_new () };
  for (int k = 0; k < 2; k++)
    self->copies[k] = g_hash_table_new_full (NULL, NULL, (GDestroyNotify)ink_scene_unref,
                                             (GDestroyNotify)ink_scene_unref);
  return self;
}

/* GTK draws only what is in view. */
static gboolean
on_draw (Order *order)
{
  g_atomic_int_set (&order->is_in_view, TRUE);
  return FALSE;
}

GtkWidget *
ink_thumbnails_add (InkThumbnails *self, const InkRequest *request, InkScene *scene)
{
  Order *order = new_order (request, scene);

  order->image = g_object_ref_sink (g_object_new (GTK_TYPE_IMAGE, "width-request", self->width,
                                                  "height-request", self->height, NULL));
  order->scale_factor = gdk_monitor_get_scale_factor (gimp_get_monitor_at_pointer ());
  g_signal_connect_swapped (order->image, "draw", G_CALLBACK (on_draw), order);
  g_ptr_array_add (self->orders, order);
  return order->image;
}

void
ink_thumbnails_start (InkThumbnails *self)
{
  if (self->thread)
    return;
  self->poll = g_timeout_add (POLL_MILLISECONDS, show_finished, self);
  self->thread = g_thread_new ("thumbnails", work, self);
}

InkGraph *
ink_thumbnails_analyse (InkThumbnails *self, const InkRequest *request, InkScene *scene)
{
  Order *order = new_order (request, scene);
  InkGraph *graph = graph_for (self, order);

  free_order (order);
  return ink_graph_render (graph, GEGL_RECTANGLE (0, 0, 1, 1), NULL, NULL) ? graph : NULL;
}

void
ink_thumbnails_free (InkThumbnails *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_pointer (&self->thread, g_thread_join);
  g_clear_handle_id (&self->poll, g_source_remove);
  g_async_queue_unref (self->finished);
  g_hash_table_unref (self->graphs);
  g_hash_table_unref (self->glances);
  for (int k = 0; k < 2; k++)
    g_hash_table_unref (self->copies[k]);
  g_object_unref (self->cancellable);
  g_ptr_array_unref (self->orders);
  g_free (self);
}
