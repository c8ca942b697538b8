/* The picture in the dialog: zoom, pan, and a split between before and after. */
#pragma once

#include "form.h"
#include "renderer.h"

/* `toolbar` is the box under the picture, which has room for more. `before` is read at each
 * drawing. Destroy the preview before `renderer`. */
GtkWidget *ink_preview_new (InkForm *form, InkRenderer *renderer, GeglBuffer *const *before,
                            gboolean opens_whole, GtkWidget **toolbar);

typedef void (*InkPickFunc) (InkColor color, gpointer data);

/* The next click on the picture gives the original's colour there. Escape ends the wait. */
void ink_preview_pick (GtkWidget *preview, InkPickFunc picked, gpointer data);
