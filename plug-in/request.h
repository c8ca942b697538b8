#pragma once

#include "catalogue.h"
#include "settings/condition.h"

#include <libgimp/gimp.h>

/* One call of a filter's procedure. It owns nothing. */
typedef struct
{
  const InkEntry *entry;
  GimpImage *image;
  /* Ended by NULL. */
  GimpDrawable **drawables;
  GimpProcedureConfig *config;
} InkRequest;

/* Whether the selection is what the filter works on. It then does not limit the result. */
static inline gboolean
ink_request_reads_selection (const InkRequest *request)
{
  return ink_condition_holds (request->entry->reads_selection_when, G_OBJECT (request->config));
}
