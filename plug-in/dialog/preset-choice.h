#pragma once

#include "form.h"
#include "request.h"

/* A row that applies a preset, and goes blank when a setting is changed. */
GtkWidget *ink_preset_choice_new (InkForm *form, const InkRequest *request);
/* Lists "Defaults", whose ID is empty, and the filter's presets. */
void ink_preset_combo_fill (GtkComboBoxText *combo, const InkEntry *entry);
