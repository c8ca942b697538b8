/* Writing a result with its colours and its credits, and with nothing else of its source. */
#pragma once

#include <libgimp/gimp.h>

/* The format follows the file's extension. The image may be changed. */
gboolean ink_save_picture (GimpImage *image, GFile *file, int quality, const char *mark,
                           GError **error);
/* For a format that has no metadata, but ignores what follows its end. */
gboolean ink_save_append_mark (GFile *file, const char *mark, GError **error);
