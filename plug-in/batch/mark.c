#include "mark.h"

#include <string.h>

#define PREFIX "Inkfacet batch "
#define SEARCHED_BYTES ((gsize)1 << 18)

InkMark
ink_mark_for (const char *input)
{
  g_autofree char *name = g_path_get_basename (input),
                  *of_name = g_compute_checksum_for_string (G_CHECKSUM_SHA1, name, -1),
                  *of_path = g_compute_checksum_for_string (G_CHECKSUM_SHA1, input, -1);
  InkMark mark = { .name = "" };

  g_strlcpy (mark.name, of_name, sizeof mark.name);
  g_strlcpy (mark.path, of_path, sizeof mark.path);
  return mark;
}

char *
ink_mark_text (const InkMark *mark)
{
  return g_strconcat (PREFIX, mark->name, mark->path, mark->work, NULL);
}

static void
take_digest (const char **at, const char *end, char *digest, gsize size)
{
  for (gsize i = 0; i + 1 < size && *at < end && g_ascii_isxdigit (**at); i++)
    digest[i] = *(*at)++;
}

static InkMark
find (const char *at, gsize size)
{
  InkMark mark = { .name = "" };

  for (const char *end = at + size; !*mark.name && (at = memchr (at, PREFIX[0], end - at));)
    if ((gsize)(end - at) < strlen (PREFIX) || memcmp (at, PREFIX, strlen (PREFIX)) != 0)
      at++;
    else
      {
        at += strlen (PREFIX);
        take_digest (&at, end, mark.name, sizeof mark.name);
        take_digest (&at, end, mark.path, sizeof mark.path);
        take_digest (&at, end, mark.work, sizeof mark.work);
      }
  return mark;
}

InkMark
ink_mark_read (const char *path)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  gsize size = file ? g_mapped_file_get_length (file) : 0, part = MIN (size, SEARCHED_BYTES);

  if (!size)
    return (InkMark){ .name = "" };

  InkMark mark = find (g_mapped_file_get_contents (file), part);
  return *mark.name ? mark : find (g_mapped_file_get_contents (file) + size - part, part);
}
