/* Settings as a list of name=value: a preset's, a batch's, or a dialog's. */
#pragma once

#include "request.h"

/* The key that gives the format. A list or a preset that was stored without it is of format 2. */
#define INK_VERSION_KEY "Version"
#define INK_FORMAT_WITHOUT_VERSION 2

gboolean ink_settings_reset (const InkEntry *entry, GimpProcedureConfig *config, GError **error);
/* A list without a version is of today's format. With `keeps_changes`, only what is at its default
 * is set. `rows` gets those that the list names, and may be NULL. */
gboolean ink_settings_apply (const InkEntry *entry, char **settings, gboolean keeps_changes,
                             GimpProcedureConfig *config, GPtrArray *rows, GError **error);
/* Whether one of a list would be taken. */
gboolean ink_setting_check (const InkEntry *entry, const char *key, const char *text,
                            GError **error);

/* Those that are not at their defaults, and have an effect. */
GStrv ink_settings_changed (const InkEntry *entry, GimpProcedureConfig *config);
/* The version and every setting; or only those that have an effect. */
GStrv ink_settings_to_store (const InkEntry *entry, GimpProcedureConfig *config,
                             gboolean keeps_idle);
/* What has to follow a list of that format, so that it keeps its meaning. */
GStrv ink_settings_migrate (const InkEntry *entry, char **settings, int format);
