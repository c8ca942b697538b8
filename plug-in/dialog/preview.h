/* The picture in the dialog: zoom, pan, and a split between before and after. */
#pragma once

#include "form.h"
#include "renderer.h"

/* `toolbar` is the box under the picture, which has room for more. Destroy it before `renderer`. */
GtkWidget *ink_preview_new (InkForm *form, InkRenderer *renderer, GeglBuffer *before,
                            GtkWidget **toolbar);
