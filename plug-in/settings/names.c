#include "names.h"

#include "errors.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_COMPARED 64

static char *
folded (const char *name)
{
  return g_strdelimit (g_strstrip (g_utf8_casefold (name, -1)), "_ ", '-');
}

int
ink_name_find (const char *typed, const char *const *known)
{
  g_autofree char *wanted = folded (typed);

  for (int i = 0; known[i]; i++)
    {
      g_autofree char *name = folded (known[i]);

      if (g_str_equal (wanted, name))
        return i;
    }
  return -1;
}

/* Levenshtein's, but a part of a name is near it. */
static int
distance (const char *typed, const char *name)
{
  int row[MAX_COMPARED + 1], length = (int)MIN (strlen (name), MAX_COMPARED);

  if (strlen (typed) > 2 && strstr (name, typed))
    return 1;
  for (int k = 0; k <= length; k++)
    row[k] = k;
  for (int i = 0; typed[i] && i < MAX_COMPARED; i++)
    for (int k = 1, diagonal = row[0]++; k <= length; k++)
      {
        int changed = diagonal + (typed[i] != name[k - 1]);

        diagonal = row[k];
        row[k] = MIN (changed, MIN (row[k], row[k - 1]) + 1);
      }
  return row[length];
}

char *
ink_name_suggest (const char *typed, const char *const *known)
{
  g_autofree char *wanted = folded (typed), *all = g_strjoinv (", ", (char **)known);
  g_autoptr (GString) nearest = g_string_new (NULL);

  for (int apart = 1;
       !nearest->len && apart <= MAX (2, (int)MIN (strlen (wanted), MAX_COMPARED) / 3); apart++)
    for (int i = 0; known[i]; i++)
      if (distance (wanted, known[i]) <= apart)
        g_string_append_printf (nearest, "%s%s", nearest->len ? ", " : "", known[i]);
  return nearest->len ? g_strdup_printf (_ ("Did you mean %s?"), nearest->str)
                      : g_strdup_printf (_ ("There are: %s."), all);
}

const InkEntry *
ink_filter_named (const char *typed, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const InkEntry *entry = ink_catalogue (); entry->name; entry++)
    g_ptr_array_add (names, (gpointer)entry->name);

  int index = ink_name_find (typed, (const char *const *)names->pdata);
  if (index >= 0)
    return ink_catalogue () + index;

  g_autofree char *advice = ink_name_suggest (typed, (const char *const *)names->pdata);
  (void)ink_refuse (error, _ ("There is no filter “%s”. %s"), typed, advice);
  return NULL;
}

const InkProperty *
ink_setting_named (const InkEntry *entry, const char *typed, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const InkProperty *row = entry->properties; row->name; row++)
    if (ink_property_is_setting (row))
      {
        if (ink_name_find (typed, (const char *[]){ row->name, NULL }) == 0)
          return row;
        g_ptr_array_add (names, (gpointer)row->name);
      }

  g_autofree char *advice = ink_name_suggest (typed, (const char *const *)names->pdata);
  (void)ink_refuse (error, _ ("%s has no setting “%s”. %s"), entry->name, typed, advice);
  return NULL;
}
