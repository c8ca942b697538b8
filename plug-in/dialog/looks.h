/* What the gallery offers: every filter's defaults and presets, by the job that they are for. */
#pragma once

#include "settings/presets.h"

typedef enum
{
  INK_FOR_PORTRAITS,
  INK_FOR_COLOR,
  INK_FOR_PLOTTERS,
  INK_FOR_TRACING,
  INK_FOR_EDGES,
  INK_FOR_RENDERS,
  INK_PURPOSES
} InkPurpose;

typedef struct
{
  const InkEntry *entry;
  /* Its name as FILTER or FILTER/PRESET, and one to show. */
  char *name, *label;
  InkPurpose purpose;
} InkLook;

/* Of InkLook. Each filter's presets come before its defaults. */
GArray *ink_looks_list (void);
/* Translated. */
const char *ink_purpose_title (InkPurpose purpose);
/* Gives the request the look's filter, and a new config with its settings, the passes that there
 * are, and a result that keeps the layer. The caller frees that config, even after a failure. */
gboolean ink_look_request (const char *name, InkRequest *request, GError **error);
