#pragma once

#include "request.h"

/* Chooses layers by their names for the request's inputs, unless one in its image is chosen. It
 * looks in the request's image, and then in the others of a list. */
void ink_guess_inputs (const InkRequest *request, GList *other_images);
/* Whether some input would take a layer of that name. */
gboolean ink_is_likely_input (const InkEntry *entry, const char *name);
