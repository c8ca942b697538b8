#include "renderer.h"

#include "run/vectors.h"

#include "run/results.h"

/* What has been rendered is remembered in cells, and rendered a piece of many cells at a time. */
#define CELL_SIZE 128
#define PIECE_WIDTH 1536
#define PIECE_HEIGHT 256

typedef struct
{
  InkScene *scene;
  GHashTable *settings;
  InkResult result;
  GCancellable *cancellable;
} Order;

struct InkRenderer
{
  const InkEntry *entry;
  InkGraph *graph;
  GThread *thread;
  GSource *wakeup;

  /* The lock guards everything below it. */
  GMutex lock;
  GCond has_work;
  Order order;
  gboolean order_is_new, histogram_is_old, must_quit, is_rendering;
  GeglRectangle view, bounds;
  cairo_region_t *done;
  GeglBuffer *shown;
  char *failure, *summary;
  const char *remark;
  InkHistogram histogram;
  InkPalette palette;
  InkEffort effort;
  gboolean effort_is_old;
};

static void
clear_order (Order *order)
{
  g_clear_pointer (&order->scene, ink_scene_unref);
  g_clear_pointer (&order->settings, g_hash_table_unref);
  g_clear_object (&order->cancellable);
}

static Order
new_order (InkScene *scene, GHashTable *settings, InkResult result, GCancellable *cancellable)
{
  return (Order){ ink_scene_ref (scene), g_hash_table_ref (settings), result,
                  g_object_ref (cancellable) };
}

static gboolean
find_missing (InkRenderer *self, GeglRectangle *piece)
{
  GeglRectangle cells;

  if (self->failure || !gegl_rectangle_intersect (&cells, &self->view, &self->bounds))
    return FALSE;
  gegl_rectangle_align (&cells, &cells, GEGL_RECTANGLE (0, 0, CELL_SIZE, CELL_SIZE),
                        GEGL_RECTANGLE_ALIGNMENT_SUPERSET);
  gegl_rectangle_intersect (&cells, &cells, &self->bounds);

  cairo_rectangle_int_t first = { cells.x, cells.y, cells.width, cells.height };
  cairo_region_t *missing = cairo_region_create_rectangle (&first);
  cairo_region_subtract (missing, self->done);

  gboolean found = !cairo_region_is_empty (missing);
  if (found)
    {
      cairo_region_get_rectangle (missing, 0, &first);
      *piece = (GeglRectangle){ first.x, first.y, MIN (first.width, PIECE_WIDTH),
                                MIN (first.height, PIECE_HEIGHT) };
    }
  cairo_region_destroy (missing);
  return found;
}

/* Mixes the original back in where the selection is not full, in linear light as GIMP does. */
static GeglBuffer *
keep_unselected (GeglBuffer *result, GeglBuffer *original, GeglBuffer *selection)
{
  const GeglRectangle *rect = gegl_buffer_get_extent (result);
  const Babl *format = babl_format ("RaGaBaA float");
  GeglBuffer *mixed = gegl_buffer_new (rect, format);

  gegl_buffer_copy (result, rect, GEGL_ABYSS_NONE, mixed, rect);
  GeglBufferIterator *tiles =
      gegl_buffer_iterator_new (mixed, rect, 0, format, GEGL_ACCESS_READWRITE, GEGL_ABYSS_NONE, 3);
  gegl_buffer_iterator_add (tiles, original, rect, 0, format, GEGL_ACCESS_READ, GEGL_ABYSS_NONE);
  gegl_buffer_iterator_add (tiles, selection, rect, 0, babl_format ("Y float"), GEGL_ACCESS_READ,
                            GEGL_ABYSS_NONE);
  while (gegl_buffer_iterator_next (tiles))
    {
      float *after = tiles->items[0].data;
      const float *before = tiles->items[1].data, *selected = tiles->items[2].data;

      for (int i = 0; i < 4 * tiles->length; i++)
        after[i] = before[i] + (after[i] - before[i]) * selected[i / 4];
    }
  return mixed;
}

static GeglBuffer *
render (InkRenderer *self, const Order *order, const GeglRectangle *piece, GError **error)
{
  /* In the result's own format, so that a grey or indexed layer is previewed as it will be. */
  g_autoptr (GeglBuffer) result =
      gegl_buffer_new (piece, ink_result_format (order->result, self->graph));

  if (!ink_graph_render (self->graph, piece, result, error))
    return NULL;
  return ink_scene_limit (order->scene)
             ? keep_unselected (result, order->scene->pixels, order->scene->selection)
             : g_steal_pointer (&result);
}

/* These four are entered and left with the lock held, and work without it. */

static void
take_order (InkRenderer *self, Order *order)
{
  clear_order (order);
  *order = new_order (self->order.scene, self->order.settings, self->order.result,
                      self->order.cancellable);
  self->order_is_new = FALSE;
  self->effort_is_old = ink_entry_gives (self->entry, INK_RESULT_PATHS);
  self->effort = (InkEffort){ 0 };
  self->histogram_is_old = self->entry->histogram.kind != INK_HISTOGRAM_NONE;
  cairo_region_subtract (self->done, self->done);
  g_mutex_unlock (&self->lock);

  ink_graph_control (self->graph)->cancellable = order->cancellable;
  ink_graph_set (self->graph, order->settings);
  ink_graph_set_scene (self->graph, order->scene);
  GeglRectangle bounds = ink_graph_bounds (self->graph);

  g_mutex_lock (&self->lock);
  self->bounds = bounds;
  gegl_buffer_set_extent (self->shown, &bounds);
  g_clear_pointer (&self->failure, g_free);
}

static void
measure_effort (InkRenderer *self, const Order *order)
{
  g_auto (InkDrawing) drawing = { 0 };
  InkEffort effort = { 0 };
  InkJob job = { 0 };

  self->effort_is_old = FALSE;
  g_mutex_unlock (&self->lock);
  if (ink_graph_trace (self->graph, &drawing, NULL)
      && ink_vectors_arrange (order->scene, order->cancellable, &drawing, NULL))
    effort = ink_drawing_effort (&job, &drawing);
  g_clear_error (&job.error);
  g_mutex_lock (&self->lock);
  self->effort = effort;
}

static void
render_piece (InkRenderer *self, const Order *order, const GeglRectangle *piece)
{
  g_autoptr (GError) error = NULL;

  g_mutex_unlock (&self->lock);
  g_autoptr (GeglBuffer) pixels = render (self, order, piece, &error);
  g_autofree char *summary = ink_graph_describe (self->graph);
  const char *remark = ink_graph_remark (self->graph);
  InkPalette palette = ink_graph_palette (self->graph);
  g_mutex_lock (&self->lock);

  g_set_str (&self->summary, summary);
  self->remark = remark;

  if (pixels)
    {
      self->palette = palette;
      gegl_buffer_copy (pixels, piece, GEGL_ABYSS_NONE, self->shown, piece);
      cairo_region_union_rectangle (
          self->done, &(cairo_rectangle_int_t){ piece->x, piece->y, piece->width, piece->height });
    }
  else if (!g_cancellable_is_cancelled (order->cancellable))
    {
      self->failure = g_strdup (error->message);
      gegl_buffer_copy (order->scene->pixels, &self->bounds, GEGL_ABYSS_NONE, self->shown,
                        &self->bounds);
    }
}

static void
measure_histogram (InkRenderer *self, const Order *order)
{
  InkHistogram histogram;

  self->histogram_is_old = FALSE;
  g_mutex_unlock (&self->lock);
  gboolean is_whole =
      ink_histogram_measure (&histogram, self->entry->histogram.kind, self->graph, order->scene);
  ink_graph_set (self->graph, order->settings);
  g_mutex_lock (&self->lock);
  if (is_whole)
    self->histogram = histogram;
}

static gpointer
work (gpointer data)
{
  InkRenderer *self = data;
  Order order = { 0 };
  GeglRectangle piece;

  g_mutex_lock (&self->lock);
  while (!self->must_quit)
    {
      self->is_rendering = TRUE;
      if (self->order_is_new)
        take_order (self, &order);
      else if (order.scene && find_missing (self, &piece))
        render_piece (self, &order, &piece);
      else if (self->effort_is_old)
        measure_effort (self, &order);
      else if (self->histogram_is_old)
        measure_histogram (self, &order);
      else
        {
          self->is_rendering = FALSE;
          g_source_set_ready_time (self->wakeup, 0);
          g_cond_wait (&self->has_work, &self->lock);
        }
      g_source_set_ready_time (self->wakeup, 0);
    }
  g_mutex_unlock (&self->lock);
  clear_order (&order);
  return NULL;
}

static gboolean
dispatch_wakeup (GSource *source, GSourceFunc callback, gpointer data)
{
  g_source_set_ready_time (source, -1);
  return callback (data);
}

InkRenderer *
ink_renderer_new (const InkEntry *entry, GSourceFunc changed, gpointer data)
{
  static GSourceFuncs wakeup_funcs = { .dispatch = dispatch_wakeup };
  InkRenderer *self = g_new0 (InkRenderer, 1);

  self->entry = entry;
  self->graph = ink_graph_new (entry);
  self->done = cairo_region_create ();
  self->shown = gegl_buffer_new (NULL, babl_format ("cairo-ARGB32"));
  self->wakeup = g_source_new (&wakeup_funcs, sizeof (GSource));
  g_source_set_priority (self->wakeup, G_PRIORITY_DEFAULT_IDLE);
  g_source_set_callback (self->wakeup, changed, data, NULL);
  g_source_attach (self->wakeup, NULL);
  g_mutex_init (&self->lock);
  g_cond_init (&self->has_work);
  self->thread = g_thread_new ("preview", work, self);
  return self;
}

void
ink_renderer_free (InkRenderer *self)
{
  g_mutex_lock (&self->lock);
  self->must_quit = TRUE;
  g_cancellable_cancel (self->order.cancellable);
  g_cond_signal (&self->has_work);
  g_mutex_unlock (&self->lock);
  g_thread_join (self->thread);

  g_source_destroy (self->wakeup);
  g_source_unref (self->wakeup);
  clear_order (&self->order);
  ink_graph_free (self->graph);
  g_object_unref (self->shown);
  cairo_region_destroy (self->done);
  g_free (self->failure);
  g_free (self->summary);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->has_work);
  g_free (self);
}

void
ink_renderer_start (InkRenderer *self, InkScene *scene, GHashTable *settings, InkResult result)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_cancellable_cancel (self->order.cancellable);
  clear_order (&self->order);
  self->order = new_order (scene, settings, result, cancellable);
  self->order_is_new = TRUE;
  g_cond_signal (&self->has_work);
}

void
ink_renderer_set_view (InkRenderer *self, const GeglRectangle *view)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!gegl_rectangle_equal (view, &self->view))
    g_cond_signal (&self->has_work);
  self->view = *view;
}

void
ink_renderer_read (InkRenderer *self, const GeglRectangle *rect, double scale, guchar *pixels,
                   int stride)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  gegl_buffer_get (self->shown, rect, scale, NULL, pixels, stride, GEGL_ABYSS_NONE);
}

GeglRectangle
ink_renderer_bounds (InkRenderer *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->bounds;
}

InkRenderStatus
ink_renderer_status (InkRenderer *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  GeglRectangle piece;

  return (InkRenderStatus){ self->is_rendering || self->order_is_new,
                            !self->order_is_new && !cairo_region_is_empty (self->done)
                                && !find_missing (self, &piece),
                            g_strdup (self->failure),
                            g_strdup (self->summary),
                            self->remark,
                            self->histogram,
                            self->effort,
                            self->palette };
}

void
ink_render_status_clear (InkRenderStatus *status)
{
  g_free (status->failure);
  g_free (status->summary);
}
