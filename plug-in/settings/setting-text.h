/* An operation's settings as people write them. */
#pragma once

#include <libgimp/gimp.h>

/* Reads `text` into `value`, which is zeroed. A choice becomes its nick, as a procedure wants it.
 */
gboolean ink_setting_parse (GParamSpec *spec, const char *text, GValue *value, GError **error);
/* What may be written: a range, the choices, or the kind. */
char *ink_setting_domain (GParamSpec *spec);
char *ink_setting_default (GParamSpec *spec);
/* The value that a procedure's config holds. */
char *ink_setting_text (GObject *config, const char *name);
/* With a decimal point in any locale. */
char *ink_number_text (double number);
/* With a decimal point or comma. */
gboolean ink_number_parse (const char *text, double *number);
