/* The filters that the plug-in offers, as the GEGL module declares them. */
#pragma once

#include "entry.h"

#define INK_PROCEDURE_PREFIX "plug-in-inkfacet-"

/* Ended by an empty one. It is empty if GEGL has no module of the plug-in's version. */
const InkEntry *ink_catalogue (void);
const InkEntry *ink_catalogue_find (const char *name);

/* An interned string. */
const char *ink_entry_operation (const InkEntry *entry);
/* Translated. */
const char *ink_entry_title (const InkEntry *entry);
/* The GParamSpecs of all settings, in order. */
GPtrArray *ink_entry_properties (const InkEntry *entry);
/* That of one such row. It is kept for good. */
GParamSpec *ink_entry_spec (const InkEntry *entry, const InkProperty *row);

static inline gboolean
ink_entry_gives (const InkEntry *entry, InkResult result)
{
  return (entry->results & 1u << result) != 0;
}

static inline gboolean
ink_entry_is_artistic (const InkEntry *entry)
{
  return g_str_equal (entry->menu, INK_MENU_ARTISTIC);
}
