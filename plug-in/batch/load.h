/* Opening a file as one picture, or as one for each page or frame. */
#pragma once

#include "catalogue.h"

#include <libgimp/gimp.h>

typedef struct
{
  GimpImage *image;
  /* Bottom first; NULL if the layers make one picture. */
  GList *pages;
  /* Those that lie in files beside it, or NULL. */
  GimpImage *passes;
} InkDocument;

/* For a filter that takes passes, an EXR file brings its passes as hidden layers. */
gboolean ink_document_load (InkDocument *document, GFile *file, const InkEntry *entry,
                            GError **error);
/* A new image. */
GimpImage *ink_document_page (const InkDocument *document, GimpLayer *page);
void ink_document_clear (InkDocument *document);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkDocument, ink_document_clear)
