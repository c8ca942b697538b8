/* The window of a batch while it runs, and then its summary. */
#pragma once

#include <glib.h>

typedef struct InkBatchProgress InkBatchProgress;

InkBatchProgress *ink_batch_progress_new (void);
/* FALSE once the user has cancelled. */
gboolean ink_batch_progress_show (InkBatchProgress *progress, double share, const char *text);
/* Shows both texts until the user closes the window, and frees it. */
void ink_batch_progress_end (InkBatchProgress *progress, const char *summary, const char *details);
