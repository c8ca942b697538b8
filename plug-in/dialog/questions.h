/* Small modal windows over the one that a widget is in, which may be NULL. Texts are no markup. */
#pragma once

#include <gtk/gtk.h>

void ink_tell (GtkWidget *over, const char *text);
gboolean ink_confirm (GtkWidget *over, const char *question);
/* Without spaces around it. NULL on a cancel. */
char *ink_ask_name (GtkWidget *over, const char *title, const char *initial);

/* Calls `action` (data, button) after each click, and not within it: a click that comes over the
 * accessibility bus would block that bus for as long as the question is open. */
void ink_connect_question (GtkWidget *button, GCallback action, gpointer data);
