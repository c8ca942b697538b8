#pragma once

#include "form.h"

/* A list of colours as text, with swatches, and a menu that fills it from GIMP's palettes. */
GtkWidget *ink_palette_choice_new (InkForm *form, const char *property);
