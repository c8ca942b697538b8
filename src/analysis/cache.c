#include "cache.h"

#include <string.h>

#define MAX_ENTRIES 32
#define MAX_SETTINGS_SIZE 3200

/* Bit n stands for entry n. */
typedef guint32 EntrySet;

typedef struct
{
  const InkAnalysis *analysis;
  guint8 settings[MAX_SETTINGS_SIZE];
  gsize size;
  EntrySet needs;
  gpointer result;
} Entry;

/* Every entry comes after those that it needs. */
struct InkNeeds
{
  Entry at[MAX_ENTRIES];
  int count;
  EntrySet listed;
};

struct InkCache
{
  InkNeeds entries;
};

static int
find (const InkNeeds *entries, const InkAnalysis *analysis, gconstpointer settings)
{
  for (int i = 0; i < entries->count; i++)
    if (entries->at[i].analysis == analysis
        && memcmp (entries->at[i].settings, settings, entries->at[i].size) == 0)
      return i;
  return -1;
}

void
ink_needs_add (InkNeeds *needs, const InkAnalysis *analysis, gconstpointer settings, gsize size)
{
  EntrySet listed = needs->listed;
  int index = find (needs, analysis, settings);

  if (index < 0)
    {
      needs->listed = 0;
      if (analysis->list_needs)
        analysis->list_needs (settings, needs);
      index = needs->count++;
      g_assert (index < MAX_ENTRIES && size <= MAX_SETTINGS_SIZE);
      needs->at[index] = (Entry){ .analysis = analysis, .size = size, .needs = needs->listed };
      memcpy (needs->at[index].settings, settings, size);
    }
  needs->listed = listed | 1u << index;
}

InkCache *
ink_cache_new (void)
{
  return g_new0 (InkCache, 1);
}

static void
drop (Entry *entry)
{
  g_clear_pointer (&entry->result, entry->analysis->free);
}

void
ink_cache_forget (InkCache *cache)
{
  for (int i = cache->entries.count; i-- > 0;)
    drop (&cache->entries.at[i]);
}

void
ink_cache_free (InkCache *cache)
{
  ink_cache_forget (cache);
  g_free (cache);
}

/* What is wanted and missing, and what those need. */
static EntrySet
missing (const InkNeeds *entries)
{
  EntrySet wanted = entries->listed;

  for (int i = entries->count; i-- > 0;)
    if (entries->at[i].result)
      wanted &= ~(1u << i);
    else if (wanted >> i & 1)
      wanted |= entries->at[i].needs;
  return wanted;
}

gboolean
ink_lists_any (InkListFunc list, const InkRun *run)
{
  InkNeeds needs = { .count = 0 };

  if (list)
    list (run, &needs);
  return needs.count > 0;
}

gboolean
ink_cache_select (InkCache *cache, InkListFunc list, const InkRun *run)
{
  InkNeeds needs = { .count = 0 };

  if (list)
    list (run, &needs);
  for (int i = 0; i < needs.count; i++)
    {
      int old = find (&cache->entries, needs.at[i].analysis, needs.at[i].settings);

      if (old >= 0)
        needs.at[i].result = g_steal_pointer (&cache->entries.at[old].result);
    }
  ink_cache_forget (cache);
  cache->entries = needs;
  return !missing (&needs);
}

static void
drop_transients (InkNeeds *entries)
{
  EntrySet to_run = missing (entries), in_use = entries->listed;

  for (int i = entries->count; i-- > 0;)
    if (to_run >> i & 1)
      in_use |= entries->at[i].needs;
    else if (entries->at[i].analysis->is_transient && !(in_use >> i & 1))
      drop (&entries->at[i]);
}

typedef struct
{
  Entry *entry;
  const InkRun *run;
} Analysing;

static void
analyse (gpointer data)
{
  const Analysing *self = data;

  self->entry->result = self->entry->analysis->run (self->run);
}

gboolean
ink_cache_fill (InkCache *cache, const InkRun *run)
{
  InkRun own = *run;

  own.cache = cache;
  for (EntrySet to_run = missing (&cache->entries); to_run && !ink_job_stopped (run->job);
       to_run &= to_run - 1)
    {
      Entry *entry = &cache->entries.at[__builtin_ctz (to_run)];

      own.params = entry->settings;
      ink_job_guard (run->job, analyse, &(Analysing){ entry, &own });
      if (ink_job_stopped (run->job))
        drop (entry);
      drop_transients (&cache->entries);
    }
  return !ink_job_stopped (run->job);
}

gconstpointer
ink_cache_get (const InkCache *cache, const InkAnalysis *analysis, gconstpointer settings)
{
  int index = find (&cache->entries, analysis, settings);

  if (index < 0 || !cache->entries.at[index].result)
    g_error ("The analysis %s is read, but was not listed with these settings.", analysis->name);
  return cache->entries.at[index].result;
}
