/* A filter's preview beside its presets and its controls. Its dialog and the gallery both show it.
 */
#pragma once

#include "request.h"
#include "run/scene.h"

#include <gtk/gtk.h>

/* It changes the request's config, and whether the window's OK can be pressed. The request has to
 * last until the widget is destroyed. `scene` is one of the same drawable, or NULL. */
GtkWidget *ink_editor_new (GtkDialog *window, const InkRequest *request, InkScene *scene);
