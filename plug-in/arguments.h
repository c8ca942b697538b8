/* Between an operation's properties and its procedure's arguments. */
#pragma once

#include "catalogue.h"

#include <libgimp/gimp.h>

/* The operation's GParamSpecs, in order. */
GPtrArray *ink_entry_properties (const InkEntry *entry);

/* Adds every argument after `drawables`, and the return value. */
void ink_arguments_add (GimpProcedure *procedure, const InkEntry *entry);

/* GIMP 3.0 forgets every plug-in's default colours, and passes transparent black for a colour that
 * the caller left out. This puts the defaults back. */
void ink_arguments_restore_colors (const InkEntry *entry, GimpProcedureConfig *config);

InkResult ink_arguments_result (GimpProcedureConfig *config);

/* NULL if it is not given. */
GimpItem *ink_arguments_input (GimpProcedureConfig *config, const InkInput *input);

/* Property name to GValue, for the operation. Unlike the config, any thread may read it. */
GHashTable *ink_arguments_settings (const InkEntry *entry, GimpProcedureConfig *config);
