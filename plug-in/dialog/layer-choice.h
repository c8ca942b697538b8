#pragma once

#include "form.h"
#include "request.h"

/* A row that chooses one of the procedure's further inputs from any open image, or none. */
GtkWidget *ink_layer_choice_new (InkForm *form, const InkProperty *input);
