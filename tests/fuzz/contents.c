/* Whatever a picture file holds, its walk ends, and the pages that it gives lie inside the file. */
#include "batch/contents.h"
#include "input.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  /* Noise alone would never get past the signatures. */
  static const char *const starts[] = { "\xff\xd8\xff", "\x89PNG", "GIF8",         "BM",
                                        "II*",          "II+",     "RIFF....WEBP", "" };
  g_autoptr (GByteArray) file = g_byte_array_new ();

  if (!size)
    return 0;

  const char *start = starts[data[0] % G_N_ELEMENTS (starts)];
  g_byte_array_append (file, (const guint8 *)start, (guint)strlen (start));
  g_byte_array_append (file, data + 1, (guint)size - 1);

  g_autofree guint8 *exact = g_memdup2 (file->data, file->len);
  g_auto (InkContents) contents = ink_contents_of (exact, file->len);
  g_assert_true (contents.width >= 0 && contents.height >= 0);
  for (guint i = 0; contents.tiff_pages && !contents.is_cut_short && i < contents.tiff_pages->len;
       i++)
    g_assert_cmpuint (g_array_index (contents.tiff_pages, InkTiffPage, i).link
                          + contents.offset_size,
                      <=, file->len);
  return 0;
}
