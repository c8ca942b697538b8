#include "questions.h"

#include "form.h"

#include <glib/gi18n-lib.h>

static GtkWidget *
new_window (GtkWidget *over, GtkButtonsType buttons, const char *text)
{
  GtkWidget *window =
      gtk_message_dialog_new (over ? GTK_WINDOW (gtk_widget_get_toplevel (over)) : NULL,
                              GTK_DIALOG_MODAL, GTK_MESSAGE_OTHER, buttons, "%s", text);

  gtk_dialog_set_default_response (GTK_DIALOG (window), GTK_RESPONSE_OK);
  return window;
}

static gboolean
run_and_close (GtkWidget *window)
{
  int response = gtk_dialog_run (GTK_DIALOG (window));

  gtk_widget_destroy (window);
  return response == GTK_RESPONSE_OK;
}

void
ink_tell (GtkWidget *over, const char *text)
{
  run_and_close (new_window (over, GTK_BUTTONS_OK, text));
}

gboolean
ink_confirm (GtkWidget *over, const char *question)
{
  return run_and_close (new_window (over, GTK_BUTTONS_OK_CANCEL, question));
}

char *
ink_ask_name (GtkWidget *over, const char *title, const char *initial)
{
  g_autoptr (GtkEntryBuffer) text = gtk_entry_buffer_new (initial, -1);
  GtkWidget *window = new_window (over, GTK_BUTTONS_OK_CANCEL, title),
            *entry = g_object_new (GTK_TYPE_ENTRY, "buffer", text, "activates-default", TRUE,
                                   "visible", TRUE, NULL);

  ink_name_widget (entry, _ ("Name"), NULL);
  gtk_container_add (
      GTK_CONTAINER (gtk_message_dialog_get_message_area (GTK_MESSAGE_DIALOG (window))), entry);
  gtk_widget_grab_focus (entry);
  return run_and_close (window) ? g_strstrip (g_strdup (gtk_entry_buffer_get_text (text))) : NULL;
}

typedef struct
{
  void (*action) (gpointer data, GtkWidget *button);
  gpointer data;
  GtkWidget *button;
} Click;

static void
act (gpointer data)
{
  const Click *click = data;

  click->action (click->data, click->button);
}

static void
on_click (Click *click)
{
  g_idle_add_once (act, click);
}

void
ink_connect_question (GtkWidget *button, GCallback action, gpointer data)
{
  Click *click = g_new (Click, 1);

  *click = (Click){ (void (*) (gpointer, GtkWidget *))action, data, button };
  g_object_set_data_full (G_OBJECT (button), "inkfacet-click", click, g_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_click), click);
}
