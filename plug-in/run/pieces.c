#include "pieces.h"

#include "checks.h"
#include "copies.h"

/* The filters' tiles divide it. */
#define PIECE_HEIGHT 512

static GCancellable *watcher_cancels;
static void (*watcher) (void);

void
ink_pieces_watch (GCancellable *cancellable, void (*now_and_then) (void))
{
  watcher_cancels = cancellable;
  watcher = now_and_then;
}

static void
pulse (void)
{
  static gint64 last;
  gint64 now = g_get_monotonic_time ();

  if (now - last > G_USEC_PER_SEC / 5)
    {
      gimp_progress_pulse ();
      if (watcher)
        watcher ();
      last = now;
    }
}

static void
free_above (GeglBuffer *buffer, int y)
{
  GeglRectangle part;

  gegl_rectangle_align_to_buffer (&part, gegl_buffer_get_extent (buffer), buffer,
                                  GEGL_RECTANGLE_ALIGNMENT_SUPERSET);
  part.height = MIN (part.height, y - part.y);
  if (part.height > 0)
    gegl_buffer_clear (buffer, &part);
}

static void
free_passes_above (const InkEntry *entry, InkScene *scene, int y)
{
  for (int i = 0; entry->inputs[i].name; i++)
    if (entry->inputs[i].is_pad && scene->inputs[i])
      free_above (scene->inputs[i], y);
}

gboolean
ink_run_analyses (const InkRequest *request, GimpDrawable *drawable, InkScene *scene,
                  InkGraph *graph, GError **error)
{
  ink_graph_set_scene (graph, scene);
  /* A graph that heard of a change would drop its analyses. */
  gegl_buffer_freeze_changed (scene->pixels);
  /* One pixel runs the analyses, which have no measure of progress. */
  ink_graph_control (graph)->heartbeat = pulse;
  ink_graph_control (graph)->cancellable = watcher_cancels;
  if (!ink_graph_render (graph, GEGL_RECTANGLE (0, 0, 1, 1), NULL, error))
    return FALSE;
  ink_graph_control (graph)->heartbeat = NULL;
  if (!scene->is_blank)
    return TRUE;
  if (!ink_check_drawables (request, error))
    return FALSE;
  free_passes_above (request->entry, scene, G_MAXINT / 2);
  ink_fill_from (scene->pixels, drawable);
  scene->is_blank = FALSE;
  return TRUE;
}

gboolean
ink_render_pieces (const InkEntry *entry, InkGraph *graph, InkScene *spent, GeglBuffer *pixels,
                   InkProgress progress, GError **error)
{
  const GeglRectangle *area = gegl_buffer_get_extent (pixels);
  int halo = ink_graph_halo (graph);
  gboolean done = TRUE;
  GeglRectangle grid;

  gegl_rectangle_align (&grid, area, GEGL_RECTANGLE (0, 0, 1, PIECE_HEIGHT),
                        GEGL_RECTANGLE_ALIGNMENT_SUPERSET);
  ink_graph_control (graph)->target = pixels;
  for (int y = 0; done && y < grid.height; y += PIECE_HEIGHT)
    {
      GeglRectangle piece = { grid.x, grid.y + y, grid.width, PIECE_HEIGHT };

      gegl_rectangle_intersect (&piece, &piece, area);
      if (watcher)
        watcher ();
      done = ink_graph_render (graph, &piece, NULL, error);
      if (spent)
        {
          /* Beyond the picture, its last rows stand in. */
          int unneeded =
              MIN (grid.y + y + PIECE_HEIGHT, gegl_buffer_get_height (spent->pixels) - 1) - halo;

          free_above (spent->pixels, unneeded);
          free_passes_above (entry, spent, unneeded);
        }
      gimp_progress_update (progress.start + progress.share * (y + PIECE_HEIGHT) / grid.height);
    }
  ink_graph_control (graph)->target = NULL;
  return done;
}
