/* Opening a file as one picture, or as one for each page or frame. */
#pragma once

#include "contents.h"
#include "request.h"

typedef struct
{
  GFile *file;
  InkContents contents;
  /* How many pictures it gives. */
  int pages;
  /* The whole file, where GIMP can only load that; else NULL. */
  GimpImage *image;
  /* A copy of a TIFF file, which is made to show one page at a time; or NULL. */
  GFile *one_page;
  /* The passes that lie in files beside it, or NULL. */
  GimpImage *passes;
} InkDocument;

/* Counts the pages, and refuses what is damaged, or too large for the request's filter. */
gboolean ink_document_open (InkDocument *document, GFile *file, const InkRequest *request,
                            GError **error);
/* A new image, counted from 0. For a filter that takes passes, an EXR file brings its own as hidden
 * layers. */
GimpImage *ink_document_page (InkDocument *document, int page, const InkEntry *entry,
                              GError **error);
void ink_document_clear (InkDocument *document);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkDocument, ink_document_clear)
