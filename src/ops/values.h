/* An operation's properties, and the filter's parameters that they come to. */
#pragma once

#include "entry.h"

typedef struct InkValues InkValues;

/* Installs the properties on an operation's class, numbered from 1. */
void ink_values_install (GObjectClass *object_class, const InkEntry *entry);

InkValues *ink_values_new (const InkEntry *entry);
void ink_values_free (InkValues *values);
void ink_values_get (const InkValues *values, guint id, GValue *value);
/* Returns whether that is a change. */
gboolean ink_values_set (InkValues *values, guint id, const GValue *value, GParamSpec *spec);

/* For a picture of that size, with lengths in its pixels. They last until the next call. */
gconstpointer ink_values_params (InkValues *values, int width, int height);
/* What those lengths were multiplied by. */
float ink_values_scale (const InkValues *values);
/* What the user asks for with them. */
InkAttention ink_values_attention (const InkValues *values);

/* Whether this is GIMP's own process, and not a plug-in or another program. */
gboolean ink_runs_in_gimp (void);
