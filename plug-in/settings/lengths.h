/* Lengths that were typed with a unit. A config remembers each, until its number is changed. */
#pragma once

#include "request.h"

/* Whether the text is a number that ends in mm, cm, in or pt, and the row takes such. */
gboolean ink_is_length (const InkProperty *row, const char *text);
/* Takes such a text. With NULL, it forgets the row's. */
void ink_length_remember (GimpProcedureConfig *config, const InkProperty *row, const char *text);
/* NULL if the row holds a plain number. */
const char *ink_length_typed (GimpProcedureConfig *config, const InkProperty *row);
/* Sets the numbers, for the request's page and its first drawable; without an image, only those
 * that are millimetres anyway. It fails for a number out of range. */
gboolean ink_lengths_settle (const InkRequest *request, GError **error);
