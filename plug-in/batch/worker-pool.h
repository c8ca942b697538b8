/* The command's headless GIMPs: it starts them, hears their reports, and replaces one that dies. */
#pragma once

#include "batch.h"

typedef enum
{
  INK_ALL_DONE,
  INK_SOME_FAILED,
  INK_WRONG_CALL,
  INK_GIMP_FAILED
} InkExitStatus;

typedef struct
{
  InkBatch batch;
  gboolean lists, is_quiet;
  int jobs;
} InkOrder;

/* If a signal stops it, it clears up and lets that signal end the process. */
InkExitStatus ink_worker_pool_run (const InkOrder *order, const InkPlan *plan);
