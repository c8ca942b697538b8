#include "histogram-view.h"

#include "settings/condition.h"

#include <glib/gi18n-lib.h>

#define VIEW "inkfacet-histogram"

typedef struct
{
  GObject *config;
  const InkHistogramInfo *info;
  InkHistogram histogram;
  int dragged;
} View;

static double
number (const View *self, const char *name)
{
  double value;

  g_object_get (self->config, name, &value, NULL);
  return value;
}

/* Returns how many markers there are. */
static int
markers (const View *self, double level[2])
{
  gboolean is_automatic = ink_condition_holds (self->info->automatic, self->config);
  int count = 0;

  for (; count < 2 && self->info->markers[count]; count++)
    level[count] = is_automatic ? self->histogram.thresholds[count]
                                : number (self, self->info->markers[count]);
  return ink_condition_holds (self->info->is_linear_when, self->config) ? 0 : count;
}

static double
response_at (const View *self, double strength)
{
  double beyond = strength - number (self, self->info->markers[0]);

  if (ink_condition_holds (self->info->is_linear_when, self->config))
    return strength;
  return ink_condition_holds (self->info->is_step_when, self->config)
             ? beyond > 0
             : 1 / (1 + exp (-number (self, self->info->steepness) * beyond));
}

static gboolean
on_draw (GtkWidget *area, cairo_t *cr, View *self)
{
  double width = gtk_widget_get_allocated_width (area),
         height = gtk_widget_get_allocated_height (area), max = 1, level[2];
  GdkRGBA ink;

  gtk_style_context_get_color (gtk_widget_get_style_context (area),
                               gtk_widget_get_state_flags (area), &ink);
  cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, 0.08);
  cairo_paint (cr);
  for (int i = 0; i < INK_HISTOGRAM_BINS; i++)
    max = MAX (max, self->histogram.count[i]);
  for (int i = 0; i < INK_HISTOGRAM_BINS; i++)
    cairo_rectangle (cr, width * i / INK_HISTOGRAM_BINS, height, width / INK_HISTOGRAM_BINS,
                     -0.95 * height * sqrt (self->histogram.count[i] / max));
  cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, 0.45);
  cairo_fill (cr);

  for (int x = 0; self->info->steepness && x <= width; x++)
    cairo_line_to (cr, x, height - 1 - (height - 2) * response_at (self, x * x / (width * width)));
  gdk_cairo_set_source_rgba (cr, &ink);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);

  cairo_set_source_rgb (cr, 0.93, 0.48, 0.1);
  for (int i = markers (self, level); i-- > 0;)
    {
      double x = round (width * sqrt (level[i]));

      cairo_rectangle (cr, x - 1, 0, 2, height);
      cairo_rectangle (cr, x - 4, 0, 8, 10);
      cairo_fill (cr);
    }
  return TRUE;
}

static void
drag_to (View *self, double place)
{
  double level[2];
  int count = markers (self, level);

  place = CLAMP (place, 0, 1);
  level[self->dragged] = place * place;
  if (self->info->automatic)
    g_object_set (self->config, self->info->automatic, FALSE, NULL);
  for (int i = 0; i < count; i++)
    {
      GParamSpec *spec =
          g_object_class_find_property (G_OBJECT_GET_CLASS (self->config), self->info->markers[i]);

      g_object_set (self->config, spec->name, MIN (level[i], G_PARAM_SPEC_DOUBLE (spec)->maximum),
                    NULL);
    }
}

static gboolean
on_press (GtkWidget *area, GdkEventButton *event, View *self)
{
  double place = event->x / gtk_widget_get_allocated_width (area), level[2];

  self->dragged =
      markers (self, level) == 2 && fabs (sqrt (level[1]) - place) < fabs (sqrt (level[0]) - place);
  drag_to (self, place);
  return TRUE;
}

static gboolean
on_drag (GtkWidget *area, GdkEventMotion *event, View *self)
{
  /* The tooltip brings motion with no button held too. */
  if (!(event->state & GDK_BUTTON1_MASK))
    return FALSE;
  drag_to (self, event->x / gtk_widget_get_allocated_width (area));
  return TRUE;
}

GtkWidget *
ink_histogram_view_new (const InkRequest *request)
{
  GtkWidget *area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "height-request", 72, "visible", TRUE, NULL);
  View *self = g_new0 (View, 1);

  self->config = G_OBJECT (request->config);
  self->info = &request->entry->histogram;
  g_object_set_data_full (G_OBJECT (area), VIEW, self, g_free);
  ink_name_widget (area, _ ("Histogram"),
                   _ ("How many pixels there are of each strength, from faint to strong. Drag a "
                      "marker to move it."));
  gtk_widget_add_events (area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_MOTION_MASK);
  g_signal_connect (area, "draw", G_CALLBACK (on_draw), self);
  g_signal_connect (area, "button-press-event", G_CALLBACK (on_press), self);
  g_signal_connect (area, "motion-notify-event", G_CALLBACK (on_drag), self);
  return area;
}

void
ink_histogram_view_show (GtkWidget *view, const InkHistogram *histogram)
{
  ((View *)g_object_get_data (G_OBJECT (view), VIEW))->histogram = *histogram;
  gtk_widget_queue_draw (view);
}
