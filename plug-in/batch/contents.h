/* What a file's own structure says, where GIMP's loaders keep silent. */
#pragma once

#include <glib.h>

typedef struct
{
  gboolean is_cut_short;
  /* GIMP gives its pages or frames as layers. */
  gboolean has_pages;
  /* Each frame is drawn over the one before. */
  gboolean is_cumulative;
  /* GIMP gives only its first frame. */
  gboolean loses_frames;
} InkContents;

/* Knows JPEG, PNG, GIF, WebP, BMP, TIFF and PDF. */
InkContents ink_contents_of (const guint8 *bytes, gsize size);
