#pragma once

#include "form.h"
#include "request.h"

/* A row that chooses one of the procedure's further inputs from any open image, or none. */
GtkWidget *ink_layer_choice_new (InkForm *form, const InkInput *input);

/* Chooses layers by their names for the inputs that have none, and forgets those that are gone. */
void ink_guess_inputs (const InkRequest *request);
