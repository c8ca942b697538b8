/* Presets: the built-in ones, those in the user's folder, and those of further files. */
#pragma once

#include "preset-file.h"
#include "setting-list.h"

/* Of InkPreset: a filter's, the built-in ones first. They last until the next ink_presets_reload().
 */
GPtrArray *ink_presets_of (const InkEntry *entry);
/* By its name or its label. Of several, the last that was read. */
const InkPreset *ink_preset_named (const InkEntry *entry, const char *typed, GError **error);
/* Translated. */
char *ink_preset_label (const InkPreset *preset);
/* What is wrong in the files, one message for each spoilt preset or file. */
GStrv ink_preset_problems (void);

/* Where the user's own are. */
char *ink_presets_folder (void);
void ink_presets_reload (void);
gboolean ink_presets_add_file (const char *path, GError **error);

/* Sets the operation's properties to the preset's, and the others to their defaults. With a NULL
 * preset, all to their defaults. */
gboolean ink_preset_apply (const InkEntry *entry, const InkPreset *preset,
                           GimpProcedureConfig *config, GError **error);
/* For a script's call: applies its argument `preset`, under the arguments that are not at their
 * defaults. */
gboolean ink_preset_apply_argument (const InkEntry *entry, GimpProcedureConfig *config,
                                    GError **error);
