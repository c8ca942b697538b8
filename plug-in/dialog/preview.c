#include "preview.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_ZOOM 32.0
#define MIN_ZOOM (1 / 1024.0)
/* Below this, thin lines cannot be judged, so a large picture opens at full size. */
#define MIN_OPENING_ZOOM 0.5
#define SPLIT_GRIP 8

/* Zoom and positions in the view are in device pixels, so 100% is exact on any screen. */
typedef struct
{
  InkRenderer *renderer;
  GeglBuffer *const *before;
  GtkWidget *area, *zoom_label;
  GtkToggleButton *split_button;
  double zoom;
  /* The point of the picture that is in the middle of the view. */
  double x, y;
  gboolean opens_whole, follows_fit, drags_split;
  double split, drag_x, drag_y;
  /* Set while a colour is being picked. */
  InkPickFunc picked;
  gpointer picker;
} Preview;

static GeglRectangle
picture_bounds (Preview *self)
{
  GeglRectangle bounds = ink_renderer_bounds (self->renderer);

  gegl_rectangle_bounding_box (&bounds, &bounds, gegl_buffer_get_extent (*self->before));
  return bounds;
}

/* The view, in the coordinates of the zoomed picture. */
static GeglRectangle
zoomed_view (Preview *self)
{
  int factor = gtk_widget_get_scale_factor (self->area);
  int width = gtk_widget_get_allocated_width (self->area) * factor,
      height = gtk_widget_get_allocated_height (self->area) * factor;

  return (GeglRectangle){ (int)floor (self->x * self->zoom - width / 2.0),
                          (int)floor (self->y * self->zoom - height / 2.0), width, height };
}

static double
clamp_centre (double centre, int start, int length, double visible)
{
  return visible >= length ? start + length / 2.0
                           : CLAMP (centre, start + visible / 2, start + length - visible / 2);
}

static void
settle (Preview *self)
{
  GeglRectangle bounds = picture_bounds (self), view = zoomed_view (self);
  double fit = MIN ((double)view.width / bounds.width, (double)view.height / bounds.height);

  if (self->zoom == 0)
    {
      self->zoom = 1;
      self->follows_fit = fit < 1 && (fit >= MIN_OPENING_ZOOM || self->opens_whole);
    }
  self->zoom = CLAMP (self->follows_fit ? fit : self->zoom, MIN_ZOOM, MAX_ZOOM);
  self->x = clamp_centre (self->x, bounds.x, bounds.width, view.width / self->zoom);
  self->y = clamp_centre (self->y, bounds.y, bounds.height, view.height / self->zoom);
  view = zoomed_view (self);
  ink_renderer_set_view (self->renderer, GEGL_RECTANGLE ((int)floor (view.x / self->zoom),
                                                         (int)floor (view.y / self->zoom),
                                                         (int)(view.width / self->zoom) + 2,
                                                         (int)(view.height / self->zoom) + 2));

  g_autofree char *percent = g_strdup_printf (_ ("%.0f%%"), 100 * self->zoom);
  if (!g_str_equal (percent, gtk_label_get_text (GTK_LABEL (self->zoom_label))))
    gtk_label_set_text (GTK_LABEL (self->zoom_label), percent);
}

/* Paints a part of the zoomed picture, where cairo's origin is that picture's. */
static void
paint_part (Preview *self, cairo_t *cr, GeglRectangle part, gboolean is_before)
{
  if (gegl_rectangle_is_empty (&part))
    return;

  /* GEGL reduces well; cairo enlarges, which keeps pixels square. */
  double reduce = MIN (self->zoom, 1), enlarge = self->zoom / reduce;
  GeglRectangle read = { (int)floor (part.x / enlarge), (int)floor (part.y / enlarge),
                         (int)(part.width / enlarge) + 2, (int)(part.height / enlarge) + 2 };
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, read.width, read.height);
  guchar *pixels = cairo_image_surface_get_data (surface);
  int stride = cairo_image_surface_get_stride (surface);

  if (is_before)
    gegl_buffer_get (*self->before, &read, reduce, babl_format ("cairo-ARGB32"), pixels, stride,
                     GEGL_ABYSS_NONE);
  else
    ink_renderer_read (self->renderer, &read, reduce, pixels, stride);
  cairo_surface_mark_dirty (surface);

  cairo_save (cr);
  cairo_rectangle (cr, part.x, part.y, part.width, part.height);
  cairo_clip (cr);
  cairo_pattern_t *checks = gimp_cairo_checkerboard_create (cr, 8, NULL, NULL);
  cairo_set_source (cr, checks);
  cairo_paint (cr);
  cairo_scale (cr, enlarge, enlarge);
  cairo_set_source_surface (cr, surface, read.x, read.y);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_pattern_destroy (checks);
  cairo_surface_destroy (surface);
}

static void
paint_split_line (cairo_t *cr, double x, const GeglRectangle *view)
{
  cairo_move_to (cr, x, view->y);
  cairo_rel_line_to (cr, 0, view->height);
  cairo_new_sub_path (cr);
  cairo_arc (cr, x, view->y + view->height / 2.0, SPLIT_GRIP, 0, 2 * G_PI);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_set_line_width (cr, 4);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
}

static gboolean
on_draw (Preview *self, cairo_t *cr)
{
  settle (self);

  GeglRectangle view = zoomed_view (self), bounds = picture_bounds (self);
  GeglRectangle after = { (int)round (bounds.x * self->zoom), (int)round (bounds.y * self->zoom),
                          (int)round (bounds.width * self->zoom),
                          (int)round (bounds.height * self->zoom) };
  double factor = gtk_widget_get_scale_factor (self->area);

  cairo_scale (cr, 1 / factor, 1 / factor);
  cairo_translate (cr, -view.x, -view.y);
  gegl_rectangle_intersect (&after, &after, &view);
  paint_part (self, cr, after, FALSE);
  if (gtk_toggle_button_get_active (self->split_button))
    {
      GeglRectangle before = { view.x, view.y, (int)(view.width * self->split), view.height };
      int line = before.x + before.width;

      gegl_rectangle_intersect (&before, &before, &after);
      paint_part (self, cr, before, TRUE);
      paint_split_line (cr, line, &view);
    }
  return TRUE;
}

/* Keeps the picture still under the point that is (dx, dy) from the middle of the view. */
static void
zoom_around (Preview *self, double zoom, double dx, double dy)
{
  zoom = CLAMP (zoom, MIN_ZOOM, MAX_ZOOM);
  self->x += dx / self->zoom - dx / zoom;
  self->y += dy / self->zoom - dy / zoom;
  self->zoom = zoom;
  self->follows_fit = FALSE;
  gtk_widget_queue_draw (self->area);
}

static void
zoom_in (Preview *self)
{
  zoom_around (self, exp2 (floor (log2 (self->zoom) + 1.01)), 0, 0);
}

static void
zoom_out (Preview *self)
{
  zoom_around (self, exp2 (ceil (log2 (self->zoom) - 1.01)), 0, 0);
}

static void
zoom_to_pixels (Preview *self)
{
  zoom_around (self, 1, 0, 0);
}

static void
zoom_to_fit (Preview *self)
{
  self->follows_fit = TRUE;
  gtk_widget_queue_draw (self->area);
}

static gboolean
on_scroll (Preview *self, GdkEventScroll *event)
{
  GeglRectangle view = zoomed_view (self);
  int factor = gtk_widget_get_scale_factor (self->area);
  double notches =
      event->direction == GDK_SCROLL_SMOOTH
          ? -event->delta_y
          : (event->direction == GDK_SCROLL_UP) - (event->direction == GDK_SCROLL_DOWN);

  zoom_around (self, self->zoom * exp2 (notches / 4), event->x * factor - view.width / 2.0,
               event->y * factor - view.height / 2.0);
  return TRUE;
}

static void
set_picking (Preview *self, InkPickFunc picked, gpointer data)
{
  g_autoptr (GdkCursor) cursor =
      picked ? gdk_cursor_new_from_name (gtk_widget_get_display (self->area), "crosshair") : NULL;

  self->picked = picked;
  self->picker = data;
  gdk_window_set_cursor (gtk_widget_get_window (self->area), cursor);
  gtk_widget_grab_focus (self->area);
}

void
ink_preview_pick (GtkWidget *preview, InkPickFunc picked, gpointer data)
{
  set_picking (g_object_get_data (G_OBJECT (preview), "inkfacet-preview"), picked, data);
}

/* At a place in the view, in GTK's units. What is clear has no colour to pick. */
static void
pick (Preview *self, double x, double y)
{
  GeglRectangle view = zoomed_view (self);
  int factor = gtk_widget_get_scale_factor (self->area);
  double reduce = MIN (self->zoom, 1), enlarge = self->zoom / reduce;
  InkPickFunc picked = self->picked;
  gpointer data = self->picker;
  InkColor color;

  gegl_buffer_get (*self->before,
                   GEGL_RECTANGLE ((int)floor ((view.x + x * factor) / enlarge),
                                   (int)floor ((view.y + y * factor) / enlarge), 1, 1),
                   reduce, babl_format ("R'G'B'A float"), &color, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_CLAMP);
  set_picking (self, NULL, NULL);
  if (color[3] > 0)
    picked (color, data);
}

static gboolean
on_key (Preview *self, GdkEventKey *event)
{
  int across = (event->keyval == GDK_KEY_Right) - (event->keyval == GDK_KEY_Left);
  int down = (event->keyval == GDK_KEY_Down) - (event->keyval == GDK_KEY_Up);

  if (self->picked && event->keyval == GDK_KEY_Escape)
    {
      set_picking (self, NULL, NULL);
      return TRUE;
    }
  self->x += across * 64 / self->zoom;
  self->y += down * 64 / self->zoom;
  gtk_widget_queue_draw (self->area);
  return across || down;
}

static gboolean
on_press (Preview *self, GdkEventButton *event)
{
  double line = self->split * gtk_widget_get_allocated_width (self->area);

  if (self->picked)
    pick (self, event->x, event->y);
  self->drags_split =
      gtk_toggle_button_get_active (self->split_button) && fabs (event->x - line) <= SPLIT_GRIP;
  self->drag_x = event->x;
  self->drag_y = event->y;
  gtk_widget_grab_focus (self->area);
  return TRUE;
}

static gboolean
on_drag (Preview *self, GdkEventMotion *event)
{
  double per_pixel = gtk_widget_get_scale_factor (self->area) / self->zoom;

  if (!(event->state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK)))
    return FALSE;
  if (self->drags_split)
    self->split = CLAMP (event->x / gtk_widget_get_allocated_width (self->area), 0, 1);
  else
    {
      self->x -= (event->x - self->drag_x) * per_pixel;
      self->y -= (event->y - self->drag_y) * per_pixel;
    }
  self->drag_x = event->x;
  self->drag_y = event->y;
  gtk_widget_queue_draw (self->area);
  return TRUE;
}

static void
add_zoom_button (Preview *self, GtkWidget *box, const char *icon, const char *name,
                 void (*action) (Preview *self))
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON);

  gtk_button_set_relief (GTK_BUTTON (button), GTK_RELIEF_NONE);
  ink_name_widget (button, name, name);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (action), self);
  gtk_container_add (GTK_CONTAINER (box), button);
}

static GtkWidget *
new_toolbar (Preview *self, InkForm *form)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  g_autofree char *split_label = ink_form_mnemonic (form, _ ("Before and after"));

  add_zoom_button (self, bar, "zoom-out", _ ("Zoom out"), zoom_out);
  add_zoom_button (self, bar, "zoom-in", _ ("Zoom in"), zoom_in);
  add_zoom_button (self, bar, "zoom-original", _ ("Actual pixels"), zoom_to_pixels);
  add_zoom_button (self, bar, "zoom-fit-best", _ ("Fit the picture"), zoom_to_fit);
  self->zoom_label = g_object_new (GTK_TYPE_LABEL, "width-chars", 6, NULL);
  gtk_container_add (GTK_CONTAINER (bar), self->zoom_label);
  self->split_button = GTK_TOGGLE_BUTTON (gtk_check_button_new_with_mnemonic (split_label));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->split_button),
                               _ ("Show the original to the left of a line that you can drag"));
  g_signal_connect_swapped (self->split_button, "toggled", G_CALLBACK (gtk_widget_queue_draw),
                            self->area);
  gtk_container_add (GTK_CONTAINER (bar), GTK_WIDGET (self->split_button));
  return bar;
}

GtkWidget *
ink_preview_new (InkForm *form, InkRenderer *renderer, GeglBuffer *const *before,
                 gboolean opens_whole, GtkWidget **toolbar)
{
  Preview *self = g_new (Preview, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  *self = (Preview){ .renderer = renderer,
                     .before = before,
                     .opens_whole = opens_whole,
                     .split = 0.5,
                     .x = gegl_buffer_get_width (*before) / 2.0,
                     .y = gegl_buffer_get_height (*before) / 2.0 };
  g_object_set_data_full (G_OBJECT (box), "inkfacet-preview", self, g_free);
  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "width-request", 360, "height-request", 280,
                             "expand", TRUE, "can-focus", TRUE, NULL);
  ink_name_widget (self->area, _ ("Preview"), NULL);
  gtk_widget_add_events (self->area, GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK
                                         | GDK_BUTTON_PRESS_MASK | GDK_BUTTON_MOTION_MASK
                                         | GDK_KEY_PRESS_MASK);
  g_signal_connect_swapped (self->area, "draw", G_CALLBACK (on_draw), self);
  g_signal_connect_swapped (self->area, "scroll-event", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (self->area, "key-press-event", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (self->area, "button-press-event", G_CALLBACK (on_press), self);
  g_signal_connect_swapped (self->area, "motion-notify-event", G_CALLBACK (on_drag), self);
  gtk_container_add (GTK_CONTAINER (box), g_object_new (GTK_TYPE_FRAME, "child", self->area, NULL));
  *toolbar = new_toolbar (self, form);
  gtk_container_add (GTK_CONTAINER (box), *toolbar);
  gtk_widget_show_all (box);
  return box;
}
