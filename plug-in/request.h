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

/* Whether the selection says what the subject is: where the user asks for a background's treatment.
 */
static inline gboolean
ink_request_selects_subject (const InkRequest *request)
{
  const InkProperty *row = ink_entry_row (request->entry, "background");
  GObject *config = G_OBJECT (request->config);
  g_autoptr (GObject) mask = NULL;

  if (!row || !ink_row_has_effect (row, config)
      || !ink_condition_holds ("background {calm, remove}", config)
      || ink_condition_holds (request->entry->reads_selection_when, config))
    return FALSE;
  g_object_get (config, "subject-mask", &mask, NULL);
  return !mask && gimp_image_is_valid (request->image) && !gimp_selection_is_empty (request->image);
}

/* Whether the selection is what the filter works on. It then does not limit the result. */
static inline gboolean
ink_request_reads_selection (const InkRequest *request)
{
  return ink_condition_holds (request->entry->reads_selection_when, G_OBJECT (request->config))
         || ink_request_selects_subject (request);
}
