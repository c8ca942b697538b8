/* The built-in presets, and settings by name. */
#pragma once

#include "request.h"

GStrv ink_preset_names (const InkEntry *entry);
/* Translated. */
char *ink_preset_label (const InkEntry *entry, const char *name);
/* Sets the operation's properties to the preset's, and the others to their defaults. With a NULL
 * name, all to their defaults. */
gboolean ink_preset_apply (const InkEntry *entry, const char *name, GimpProcedureConfig *config,
                           GError **error);
gboolean ink_setting_apply (const InkEntry *entry, const InkProperty *row, const char *text,
                            GimpProcedureConfig *config, GError **error);
