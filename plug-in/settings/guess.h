#pragma once

#include "request.h"

/* Chooses layers by their names for the request's inputs, unless one in its image is chosen. */
void ink_guess_inputs (const InkRequest *request, gboolean in_any_image);
