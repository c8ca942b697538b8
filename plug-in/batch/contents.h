/* What a file's own structure says, where GIMP's loaders keep silent. */
#pragma once

#include <glib.h>

/* A page of a TIFF file: where its directory is, and where that points to the next one. */
typedef struct
{
  guint64 directory, link;
} InkTiffPage;

typedef struct
{
  gboolean is_cut_short;
  /* Of its largest picture; 0 where that is not known. */
  int width, height;
  /* GIMP gives its pages or frames as layers. */
  gboolean has_pages;
  /* Each frame is drawn over the one before. */
  gboolean is_cumulative;
  gboolean is_pdf;
  /* Of an animated PNG; else 0. */
  guint frames;
  /* Of InkTiffPage, without thumbnails and masks. NULL unless it is a TIFF of several pictures. */
  GArray *tiff_pages;
  /* The bytes of an offset in that file, which is also where its first one is. */
  int offset_size;
  gboolean is_little_endian;
} InkContents;

/* Knows JPEG, PNG, GIF, WebP, BMP, TIFF and PDF. */
InkContents ink_contents_of (const guint8 *bytes, gsize size);

static inline void
ink_contents_clear (InkContents *contents)
{
  g_clear_pointer (&contents->tiff_pages, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkContents, ink_contents_clear)
