/* A line that offers to give GIMP our module. It is hidden where GIMP has that. */
#pragma once

#include <libgimp/gimpui.h>

GtkWidget *ink_module_offer_new (GimpDrawable *any);
