/* Any file is read into passes, or refused with a message. */
#include "exr/reader.h"
#include "input.h"
#include "start-gegl.h"

#include <glib/gstdio.h>

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree char *path = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (InkExrFile) file = { 0 };

  start_gegl ();
  g_close (g_file_open_tmp ("inkfacet-fuzz-XXXXXX", &path, NULL), NULL);
  g_assert_true (g_file_set_contents_full (path, (const char *)data, (gssize)size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));

  gboolean is_read = ink_exr_read (path, &file, &error);
  g_unlink (path);
  g_assert_true (is_read ? file.passes->len > 0 && !error && !gegl_rectangle_is_empty (&file.window)
                         : g_utf8_validate (error->message, -1, NULL));
  return 0;
}
