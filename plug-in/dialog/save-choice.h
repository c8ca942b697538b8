#pragma once

#include "form.h"

/* A row that chooses an SVG file to write, or none. GIMP's own widget does not ask before it
 * names a file that exists. */
GtkWidget *ink_save_choice_new (InkForm *form, const char *property);
