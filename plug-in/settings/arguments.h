/* Between an operation's properties and its procedure's arguments. */
#pragma once

#include "catalogue.h"

#include <libgimp/gimp.h>

/* Stored with the settings of every run. */
#define INK_COLORS_ARE_MEANT "colors-are-meant"

/* Adds every argument after `drawables`, and the return values. */
void ink_arguments_add (GimpProcedure *procedure, const InkEntry *entry);
void ink_arguments_add_returns (GimpProcedure *procedure);

/* GIMP 3.0 forgets every plug-in's default colours, and passes transparent black for a colour that
 * the caller left out. This puts the defaults back, unless the colours are a run's that
 * GIMP has stored. */
void ink_arguments_restore_colors (const InkEntry *entry, GimpProcedureConfig *config);
/* Says that the colours are meant as they are, to any run that gets them from GIMP's store. */
void ink_arguments_keep_colors (GimpProcedureConfig *config);

InkResult ink_arguments_result (GimpProcedureConfig *config);

/* NULL if it is not given. */
GimpItem *ink_arguments_input (GimpProcedureConfig *config, const InkProperty *input);

/* Property name to GValue, for the operation. Unlike the config, any thread may read it. */
GHashTable *ink_arguments_settings (const InkEntry *entry, GimpProcedureConfig *config);
/* Before the colours are restored: whether no earlier run has left its settings. */
gboolean ink_arguments_are_fresh (GimpProcedureConfig *config);
