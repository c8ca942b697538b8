/* The picture's colours under the preview. Each can be pinned, changed or picked anew. */
#pragma once

#include "form.h"
#include "palette.h"

/* It edits the config's `pinned`. */
GtkWidget *ink_swatches_new (GObject *config, GtkWidget *preview);
/* Without any colours it is hidden. */
void ink_swatches_show (GtkWidget *swatches, const InkPalette *palette);
