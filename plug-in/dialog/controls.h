#pragma once

#include "form.h"
#include "request.h"

/* The column of a filter's controls. Those that do not apply hide themselves. `histogram` may be
 * NULL. */
GtkWidget *ink_controls_new (InkForm *form, const InkRequest *request, GtkWidget *histogram);
/* Only the settings, under `first`, which may be NULL. So may the request's image. */
GtkWidget *ink_settings_column_new (InkForm *form, const InkRequest *request, GtkWidget *first);
