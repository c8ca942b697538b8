/* A result carries a mark that says what it was made from, so that a batch into its own folder can
 * tell it from an original. */
#pragma once

#include <glib.h>

/* Plain text, to be stored as it is near the start or the end of the result. */
char *ink_mark_for (const char *input);
/* NULL if the file has none. */
char *ink_mark_read (const char *path);
