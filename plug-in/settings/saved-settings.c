#include "saved-settings.h"

#include "arguments.h"
#include "migration.h"
#include "setting-list.h"

/* Each setting starts a line, as (name value). A colour's value is on the next one. */
static GStrv
settings_in (const char *text)
{
  g_autoptr (GRegex) regex =
      g_regex_new ("^\\(([a-z-]+) ?\"?([^\")\n]*)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GStrvBuilder) settings = g_strv_builder_new ();
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *setting = g_match_info_expand_references (match, "\\1=\\2", NULL);

      g_strv_builder_add (settings, setting);
    }
  return g_strv_builder_end (settings);
}

static char *
with_missing_settings (const InkEntry *entry, const char *text)
{
  g_auto (GStrv) stored = settings_in (text),
                 more = ink_settings_migrate (entry, stored, INK_FORMAT_UNKNOWN);
  GString *whole = g_string_new (text);

  for (char **setting = more; *setting; setting++)
    {
      g_auto (GStrv) parts = g_strsplit (*setting, "=", 2);

      g_string_append_printf (whole,
                              ink_entry_row (entry, parts[0])->kind == INK_CHOICE ? "(%s \"%s\")\n"
                                                                                  : "(%s %s)\n",
                              parts[0], parts[1]);
    }
  /* The first format did not say so, and its result would be taken for a first visit's. */
  if (*more && !strstr (text, INK_COLORS_ARE_MEANT))
    g_string_append (whole, "(" INK_COLORS_ARE_MEANT " yes)\n");
  return g_string_free (whole, FALSE);
}

static gboolean
add_version (const GMatchInfo *match, GString *result, gpointer unused)
{
  g_autofree char *count = g_match_info_fetch (match, 1);

  g_string_append_printf (result, "(settings %d \"" INK_VERSION_KEY "=%d\"",
                          (int)g_ascii_strtoll (count, NULL, 10) + 1, INK_FORMAT_WITHOUT_VERSION);
  return TRUE;
}

/* The batch's settings are one list, which begins with its length. */
static char *
with_version (const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new ("^\\(settings (\\d++)(?!\\s+\"" INK_VERSION_KEY "=)",
                                          G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);

  return g_regex_replace_eval (regex, text, -1, 0, 0, add_version, NULL, NULL);
}

void
ink_saved_settings_migrate (const char *procedure, const InkEntry *entry)
{
  for (const char *const *kind = (const char *[]){ ".last", ".default", NULL }; *kind; kind++)
    {
      g_autofree char *name = g_strconcat ("GimpProcedureConfigRun-", procedure, *kind, NULL),
                      *path = g_build_filename (gimp_directory (), "plug-in-settings", name, NULL),
                      *text = NULL;

      if (!g_file_get_contents (path, &text, NULL, NULL))
        continue;

      g_autofree char *migrated = entry ? with_missing_settings (entry, text) : with_version (text);
      if (migrated && !g_str_equal (migrated, text))
        g_file_set_contents (path, migrated, -1, NULL);
    }
}
