/* Changing the presets in the user's folder. After each change, all are read anew. */
#pragma once

#include "presets.h"

/* It takes the place of an own preset of that name. */
gboolean ink_preset_save (const InkEntry *entry, const char *name, GimpProcedureConfig *config,
                          GError **error);
gboolean ink_preset_rename (const InkEntry *entry, const char *name, const char *new_name,
                            GError **error);
gboolean ink_preset_delete (const InkEntry *entry, const char *name, GError **error);
