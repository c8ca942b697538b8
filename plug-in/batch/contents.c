#include "contents.h"

#include <string.h>

typedef struct
{
  const guint8 *bytes;
  guint64 size;
  InkContents found;
} Reader;

static gboolean
holds (Reader *self, guint64 at, guint64 length)
{
  gboolean is_inside = at <= self->size && length <= self->size - at;

  self->found.is_cut_short |= !is_inside;
  return is_inside;
}

/* 0 past the end, and the file then counts as cut short. */
static guint64
number (Reader *self, guint64 at, int length)
{
  guint64 value = 0;

  for (int i = 0; holds (self, at, length) && i < length; i++)
    value = value << 8 | self->bytes[at + (self->found.is_little_endian ? length - 1 - i : i)];
  return value;
}

static gboolean
reads (const Reader *self, guint64 at, const char *text)
{
  return at + strlen (text) <= self->size && memcmp (self->bytes + at, text, strlen (text)) == 0;
}

static void
note_size (Reader *self, guint64 width, guint64 height)
{
  width = MIN (width, G_MAXINT);
  height = MIN (height, G_MAXINT);
  if (width * height > (guint64)self->found.width * self->found.height)
    {
      self->found.width = (int)width;
      self->found.height = (int)height;
    }
}

/* Segments are skipped by their lengths, as a thumbnail has an end marker too. */
static void
walk_jpeg (Reader *self)
{
  for (guint64 at = 2; holds (self, at, 2);)
    {
      guint8 kind = self->bytes[at + 1];

      if (self->bytes[at] != 0xff || kind == 0xff || kind < 0xc0 || (kind >= 0xd0 && kind <= 0xd8))
        at++;
      else if (kind == 0xd9)
        return;
      else
        {
          if (kind <= 0xcf && kind != 0xc4 && kind != 0xc8 && kind != 0xcc)
            note_size (self, number (self, at + 7, 2), number (self, at + 5, 2));
          at += 2 + number (self, at + 2, 2);
        }
    }
}

static void
walk_png (Reader *self)
{
  note_size (self, number (self, 16, 4), number (self, 20, 4));
  for (guint64 at = 8; holds (self, at, 8) && !reads (self, at + 4, "IEND");
       at += 12 + number (self, at, 4))
    if (reads (self, at + 4, "acTL"))
      self->found.frames = (guint)number (self, at + 8, 4);
  self->found.has_pages = self->found.is_cumulative = self->found.frames > 1;
}

static guint64
gif_palette_size (guint64 flags)
{
  return flags & 0x80 ? 6u << (flags & 7) : 0;
}

/* Some programs leave out the last byte, which only says that it is the last. */
static void
walk_gif (Reader *self)
{
  guint64 at = 13 + gif_palette_size (number (self, 10, 1));

  self->found.has_pages = self->found.is_cumulative = TRUE;
  note_size (self, number (self, 6, 2), number (self, 8, 2));
  while (holds (self, at, 0) && (reads (self, at, ",") || reads (self, at, "!")))
    {
      at += reads (self, at, "!") ? 2 : 11 + gif_palette_size (number (self, at + 9, 1));
      for (guint64 length; (length = number (self, at++, 1));)
        at += length;
    }
}

static void
walk_bmp (Reader *self)
{
  if (number (self, 14, 4) < 40)
    return;

  guint64 method = number (self, 30, 4),
          row = (number (self, 18, 4) * number (self, 28, 2) + 31) / 32 * 4;
  gint64 rows = (gint32)number (self, 22, 4);
  note_size (self, number (self, 18, 4), ABS (rows));
  holds (self, number (self, 10, 4),
         method == 0 || method == 3 ? row * ABS (rows) : number (self, 34, 4));
}

/* `word` is 4, or 8 in a BigTIFF. */
static guint64
last_of_tiff_field (Reader *self, guint64 field, int word)
{
  guint64 type = number (self, field + 2, 2), count = number (self, field + 4, word),
          at = field + 4 + word;
  int length = type == 3 ? 2 : type == 4 ? 4 : 8;

  if (count * length > (guint64)word)
    at = number (self, at, word);
  return count ? number (self, at + (count - 1) * length, length) : 0;
}

enum
{
  NEW_SUBFILE_TYPE = 254,
  SUBFILE_TYPE = 255,
  WIDTH = 256,
  HEIGHT = 257,
  STRIP_OFFSETS = 273,
  STRIP_SIZES = 279,
  TILE_OFFSETS = 324,
  TILE_SIZES = 325,
  PHOTOSHOP_LAYERS = 37724
};

typedef struct
{
  InkTiffPage page;
  gboolean is_page, has_layers;
} Directory;

static Directory
read_directory (Reader *self, guint64 start)
{
  int word = self->found.offset_size, count_length = word == 8 ? 8 : 2;
  guint64 fields = number (self, start, count_length), at = start + count_length, offset = 0,
          size = 0, width = 0, height = 0;
  Directory directory = { .is_page = TRUE };

  for (; fields-- > 0 && !self->found.is_cut_short; at += 4 + 2 * word)
    {
      guint64 tag = number (self, at, 2);

      if (tag == STRIP_OFFSETS || tag == TILE_OFFSETS)
        offset = last_of_tiff_field (self, at, word);
      if (tag == STRIP_SIZES || tag == TILE_SIZES)
        size = last_of_tiff_field (self, at, word);
      if (tag == WIDTH || tag == HEIGHT)
        *(tag == WIDTH ? &width : &height) = last_of_tiff_field (self, at, word);
      /* Bit 0 is a reduced copy, and bit 2 a mask. */
      if ((tag == NEW_SUBFILE_TYPE && last_of_tiff_field (self, at, word) & 5)
          || (tag == SUBFILE_TYPE && last_of_tiff_field (self, at, word) == 2))
        directory.is_page = FALSE;
      directory.has_layers |= tag == PHOTOSHOP_LAYERS;
    }
  holds (self, offset, size);
  note_size (self, width, height);
  directory.page = (InkTiffPage){ start, at };
  return directory;
}

static void
walk_tiff (Reader *self)
{
  int word = self->found.offset_size = number (self, 2, 2) == 43 ? 8 : 4;
  g_autoptr (GArray) pages = g_array_new (FALSE, FALSE, sizeof (InkTiffPage));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  gboolean has_layers = FALSE;

  /* The last one may point back to an earlier one. */
  for (guint64 at = number (self, word, word);
       at && !self->found.is_cut_short
       && g_hash_table_add (seen, (gpointer)(self->bytes + MIN (at, self->size)));)
    {
      Directory directory = read_directory (self, at);

      if (directory.is_page)
        g_array_append_val (pages, directory.page);
      has_layers |= directory.has_layers;
      at = number (self, directory.page.link, word);
    }
  if (g_hash_table_size (seen) > 1 && pages->len && !has_layers)
    self->found.tiff_pages = g_steal_pointer (&pages);
}

InkContents
ink_contents_of (const guint8 *bytes, gsize size)
{
  Reader reader = { .bytes = bytes, .size = size }, *self = &reader;

  reader.found.is_little_endian = reads (self, 0, "II") || reads (self, 0, "BM")
                                  || reads (self, 0, "GIF8") || reads (self, 0, "RIFF");
  if (reads (self, 0, "\xff\xd8\xff"))
    walk_jpeg (self);
  else if (reads (self, 0, "\x89PNG"))
    walk_png (self);
  else if (reads (self, 0, "GIF8"))
    walk_gif (self);
  else if (reads (self, 0, "BM"))
    walk_bmp (self);
  else if (reads (self, 0, "II*") || reads (self, 0, "II+")
           || (reads (self, 0, "MM") && (reads (self, 3, "*") || reads (self, 3, "+"))))
    walk_tiff (self);
  else if (reads (self, 0, "RIFF") && reads (self, 8, "WEBP"))
    reader.found.has_pages = holds (self, 8, number (self, 4, 4));
  reader.found.has_pages |= reads (self, 0, "%!PS");
  reader.found.is_pdf = reads (self, 0, "%PDF");
  return reader.found;
}
