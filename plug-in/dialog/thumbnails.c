#include "thumbnails.h"

#include <math.h>

/* Of the copy that is filtered. A look needs as many as it has at any size; a line of one pixel
 * has to stay in sight. */
#define PIXELS_FOR_LOOKS 120000.0
#define PIXELS_FOR_EDGES 30000.0
#define POLL_MILLISECONDS 80

struct InkThumbnails
{
  const InkEntry *entry;
  InkGraph *graph;
  InkScene *scene;
  GPtrArray *settings;
  int scale_factor;
  InkThumbnailFunc done;
  gpointer data;
  GCancellable *cancellable;
  GThread *thread;
  /* Of cairo surfaces, in order; one without pixels for a failure. */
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
reduced_scene (const InkEntry *entry, const InkScene *scene)
{
  double scale =
      MIN (sqrt ((ink_entry_is_artistic (entry) ? PIXELS_FOR_LOOKS : PIXELS_FOR_EDGES)
                 / gegl_buffer_get_width (scene->pixels) / gegl_buffer_get_height (scene->pixels)),
           1);
  InkScene *small = g_atomic_rc_box_new0 (InkScene);

  small->pixels = reduced (scene->pixels, scale, GEGL_BUFFER_FILTER_AUTO);
  for (int i = 0; i < INK_MAX_INPUTS; i++)
    if (scene->inputs[i])
      small->inputs[i] = reduced (scene->inputs[i], scale, GEGL_BUFFER_FILTER_NEAREST);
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

static cairo_surface_t *
draw (InkThumbnails *self, GHashTable *settings, double reduction)
{
  shorten_lengths (self->entry, settings, reduction);
  ink_graph_set (self->graph, settings);

  GeglRectangle bounds = ink_graph_bounds (self->graph);
  g_autoptr (GeglBuffer) result = gegl_buffer_new (&bounds, babl_format ("R'G'B'A u8"));
  if (!ink_graph_render (self->graph, &bounds, result, NULL))
    return cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 0, 0);

  double scale = self->scale_factor
                 * MIN ((double)INK_THUMBNAIL_WIDTH / bounds.width,
                        (double)INK_THUMBNAIL_HEIGHT / bounds.height);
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
  cairo_surface_set_device_scale (picture, self->scale_factor, self->scale_factor);
  return picture;
}

static gpointer
work (gpointer data)
{
  InkThumbnails *self = data;
  g_autoptr (InkScene) small = reduced_scene (self->entry, self->scene);

  ink_graph_control (self->graph)->cancellable = self->cancellable;
  ink_graph_set_scene (self->graph, small);
  for (guint i = 0; i < self->settings->len && !g_cancellable_is_cancelled (self->cancellable); i++)
    g_async_queue_push (self->finished, draw (self, self->settings->pdata[i],
                                              (double)gegl_buffer_get_width (small->pixels)
                                                  / gegl_buffer_get_width (self->scene->pixels)));
  return NULL;
}

static gboolean
show_finished (gpointer data)
{
  InkThumbnails *self = data;

  for (cairo_surface_t *picture; (picture = g_async_queue_try_pop (self->finished)); self->shown++)
    {
      if (cairo_image_surface_get_width (picture))
        self->done (self->shown, picture, self->data);
      cairo_surface_destroy (picture);
    }
  self->poll = self->shown < self->settings->len ? self->poll : 0;
  return self->poll != 0;
}

InkThumbnails *
ink_thumbnails_start (const InkEntry *entry, InkScene *scene, GPtrArray *settings, int scale_factor,
                      InkThumbnailFunc done, gpointer data)
{
  InkThumbnails *self = g_new (InkThumbnails, 1);

  *self =
      (InkThumbnails){ .entry = entry,
                       .graph = ink_graph_new (entry),
                       .scene = ink_scene_ref (scene),
                       .settings = g_ptr_array_ref (settings),
                       .scale_factor = scale_factor,
                       .done = done,
                       .data = data,
                       .cancellable = g_cancellable_new (),
                       .finished = g_async_queue_new_full ((GDestroyNotify)cairo_surface_destroy),
                       .poll = g_timeout_add (POLL_MILLISECONDS, show_finished, self) };
  self->thread = g_thread_new ("thumbnails", work, self);
  return self;
}

void
ink_thumbnails_free (InkThumbnails *self)
{
  g_cancellable_cancel (self->cancellable);
  g_thread_join (self->thread);
  g_clear_handle_id (&self->poll, g_source_remove);
  g_async_queue_unref (self->finished);
  ink_graph_free (self->graph);
  g_object_unref (self->cancellable);
  g_ptr_array_unref (self->settings);
  ink_scene_unref (self->scene);
  g_free (self);
}
