#pragma once

#include "request.h"
#include "run/scene.h"

#include <gtk/gtk.h>

/* A column of the presets as pictures of the scene. The one that the settings equal is marked. */
GtkWidget *ink_preset_choice_new (const InkRequest *request, InkScene *scene);
/* Has the pictures drawn. Until then, the processors are the preview's. */
void ink_preset_choice_draw (GtkWidget *choice);
