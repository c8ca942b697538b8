/* One filter on many files. */
#pragma once

#include "protocol.h"

#include <glib.h>

/* Owns its strings. Any may be NULL. */
typedef struct
{
  char *filter, *preset, **settings, **files, *output, *format;
  gboolean overwrite;
} InkBatch;

void ink_batch_clear (InkBatch *batch);

typedef void (*InkReportFunc) (InkReport kind, const char *message, gpointer data);

/* FALSE, before any work, if the job is wrong. A file that fails is reported, and the rest go on.
 */
gboolean ink_batch_run (const InkBatch *batch, InkReportFunc report, gpointer data, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkBatch, ink_batch_clear)
