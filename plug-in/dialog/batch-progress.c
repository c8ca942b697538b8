#include "batch-progress.h"

#include "form.h"
#include "run/pieces.h"

#include <glib/gi18n-lib.h>

/* In microseconds. */
#define FRAME 20000

struct InkBatchProgress
{
  GtkWidget *window, *column, *bar, *label;
  GCancellable *cancellable;
};

static void
on_response (InkBatchProgress *self)
{
  g_cancellable_cancel (self->cancellable);
}

static void
hear_events (void)
{
  while (gtk_events_pending ())
    gtk_main_iteration ();
}

InkBatchProgress *
ink_batch_progress_new (void)
{
  InkBatchProgress *self = g_new0 (InkBatchProgress, 1);

  self->cancellable = g_cancellable_new ();
  ink_pieces_watch (self->cancellable, hear_events);
  self->window = gtk_dialog_new_with_buttons (_ ("Batch with Inkfacet"), NULL, 0, _ ("_Cancel"),
                                              GTK_RESPONSE_CANCEL, NULL);
  self->column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8,
                               "margin", 12, "width-request", 560, "vexpand", TRUE, NULL);
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                              "max-width-chars", 60, NULL);
  self->bar = gtk_progress_bar_new ();
  gtk_container_add (GTK_CONTAINER (self->column), self->label);
  gtk_container_add (GTK_CONTAINER (self->column), self->bar);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (self->window))),
                     self->column);
  g_signal_connect_swapped (self->window, "response", G_CALLBACK (on_response), self);
  /* The window stays, to tell what was done. */
  g_signal_connect (self->window, "delete-event", G_CALLBACK (gtk_true), NULL);
  gimp_window_set_transient (GTK_WINDOW (self->window));
  gtk_widget_show_all (self->window);
  gtk_window_present (GTK_WINDOW (self->window));
  return self;
}

gboolean
ink_batch_progress_show (InkBatchProgress *self, double share, const char *text)
{
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), share);
  gtk_label_set_text (GTK_LABEL (self->label), text);
  /* A window is drawn only at its next frame. */
  for (gint64 end = g_get_monotonic_time () + FRAME; g_get_monotonic_time () < end; g_usleep (1000))
    hear_events ();
  return !g_cancellable_is_cancelled (self->cancellable);
}

void
ink_batch_progress_end (InkBatchProgress *self, const char *summary, const char *details)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LABEL, "label", details, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "max-width-chars", 60, "selectable", TRUE,
                                  "xalign", 0.0, "yalign", 0.0, "visible", TRUE, NULL);

  gtk_label_set_text (GTK_LABEL (self->label), summary);
  gtk_widget_hide (self->bar);
  gtk_container_add (GTK_CONTAINER (self->column),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "min-content-height", 180, "vexpand", TRUE, "visible",
                                   *details != '\0', "child", list, NULL));
  gtk_button_set_label (GTK_BUTTON (gtk_dialog_get_widget_for_response (GTK_DIALOG (self->window),
                                                                        GTK_RESPONSE_CANCEL)),
                        _ ("_Close"));
  gtk_dialog_run (GTK_DIALOG (self->window));
  gtk_widget_destroy (self->window);
  gdk_display_flush (gdk_display_get_default ());
  ink_pieces_watch (NULL, NULL);
  g_object_unref (self->cancellable);
  g_free (self);
}
