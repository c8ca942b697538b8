#include "mark.h"

#include <string.h>

#define PREFIX "Inkfacet batch "
#define DIGITS 8
#define SEARCHED_BYTES ((gsize)1 << 18)

char *
ink_mark_for (const char *input)
{
  g_autofree char *name = g_path_get_basename (input),
                  *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA1, name, -1);

  return g_strdup_printf (PREFIX "%.*s", DIGITS, digest);
}

static char *
find (const char *bytes, gsize size)
{
  gsize length = strlen (PREFIX) + DIGITS;

  for (gsize i = 0; i + length <= size; i++)
    if (bytes[i] == PREFIX[0] && memcmp (bytes + i, PREFIX, strlen (PREFIX)) == 0)
      return g_strndup (bytes + i, length);
  return NULL;
}

char *
ink_mark_read (const char *path)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  gsize size = file ? g_mapped_file_get_length (file) : 0, part = MIN (size, SEARCHED_BYTES);

  if (!size)
    return NULL;

  char *mark = find (g_mapped_file_get_contents (file), part);
  return mark ? mark : find (g_mapped_file_get_contents (file) + size - part, part);
}
