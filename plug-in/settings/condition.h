#pragma once

#include "property.h"

/* Evaluates the part of GIMP's "visible" language that our properties use: terms joined by "&",
 * or those by "|". A term is a boolean's name or "choice {nick, nick}", perhaps after "!".
 * NULL never holds. */
gboolean ink_condition_holds (const char *condition, GObject *config);

/* Whether a setting changes anything, given the procedure's other arguments. */
gboolean ink_row_has_effect (const InkProperty *row, GObject *config);
/* A sentence that names what would give the row an effect; NULL if it has one. */
char *ink_row_explain_idleness (const InkProperty *row, GObject *config);
