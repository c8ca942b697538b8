/* One filter on many files. */
#pragma once

#include "plan.h"
#include "protocol.h"

/* Owns its strings. Any may be NULL. */
typedef struct
{
  char *filter, *preset, **settings, *format, **preset_files;
  int quality;
  gboolean overwrite;
} InkBatch;

void ink_batch_clear (InkBatch *batch);

/* ".PNG" is "png", and so is none. */
static inline void
ink_batch_settle_format (InkBatch *batch)
{
  g_autofree char *given = batch->format;

  batch->format = g_ascii_strdown (given && *given ? given + (*given == '.') : "png", -1);
}

/* Returns FALSE to stop the batch. */
typedef gboolean (*InkReportFunc) (InkReport kind, const char *message, gpointer data);

/* Adds its files' presets, and warns of all that are spoilt. */
gboolean ink_batch_read_presets (const InkBatch *batch, InkReportFunc report, gpointer data,
                                 GError **error);

/* FALSE, before any work, if the job is wrong. A file that fails is reported; the rest go on. */
gboolean ink_batch_run (const InkBatch *batch, const InkPlan *plan, InkReportFunc report,
                        gpointer data, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkBatch, ink_batch_clear)
