#pragma once

#include <gtk/gtk.h>

/* Makes the dialog's Help button open a page of the manual that is installed beside the plug-in. */
void ink_help_connect (GtkWidget *dialog, const char *page);
