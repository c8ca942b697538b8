/* The results of the analyses that a filter uses, for one set of pictures. */
#pragma once

#include "analysis.h"

InkCache *ink_cache_new (void);
void ink_cache_free (InkCache *cache);
/* For when a picture has changed. */
void ink_cache_forget (InkCache *cache);

/* Of `run`, only the parameters and which aux inputs there are may be looked at. */
typedef void (*InkListFunc) (const InkRun *run, InkNeeds *needs);
/* Whether `list`, which may be NULL, asks for any analysis. */
gboolean ink_lists_any (InkListFunc list, const InkRun *run);
/* Says which analyses are wanted from now on. Results that are neither among those nor needed by
 * them go. `list` may be NULL. Returns whether all are there. */
gboolean ink_cache_select (InkCache *cache, InkListFunc list, const InkRun *run);
/* Runs the missing ones. If the job stops, the one that it stopped in is not kept. */
gboolean ink_cache_fill (InkCache *cache, const InkRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkCache, ink_cache_free)
