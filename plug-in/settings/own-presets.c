#include "own-presets.h"

#include "errors.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#define MAX_NAME 60

/* From the files as they are now, which another dialog or an editor may have changed. */
static const InkPreset *
find_anew (const InkEntry *entry, const char *name, GError **error)
{
  ink_presets_reload ();
  return ink_preset_named (entry, name, error);
}

static gboolean
check_name (const char *name, GError **error)
{
  return (g_regex_match_simple ("^[^][[:cntrl:]]+\\z", name, 0, 0)
          && g_utf8_strlen (name, -1) <= MAX_NAME)
         || ink_refuse (error, _ ("A name has 1 to %d letters, and no square brackets."), MAX_NAME);
}

static gboolean
refuse_taken (const char *name, GError **error)
{
  return ink_refuse (error, _ ("The name “%s” is taken."), name);
}

static char *
text_of (const InkEntry *entry, const char *name, GKeyFile *keys)
{
  g_autofree char *whole = g_key_file_to_data (keys, NULL, NULL);
  const char *first_end = strchr (whole, '\n');

  return g_strdup_printf ("[%s/%s]%s", entry->name, name, first_end ? first_end : "\n");
}

static gboolean
replace (const InkPreset *preset, const char *text, GError **error)
{
  gboolean done =
      ink_preset_file_splice (preset->path, preset->first_line, preset->end_line, text, error);

  ink_presets_reload ();
  return done;
}

static gboolean
write_new_file (const InkEntry *entry, const char *name, const char *text, GError **error)
{
  g_autofree char *folder = ink_presets_folder (), *ascii = g_str_to_ascii (name, "C"),
                  *path = NULL;

  if (g_mkdir_with_parents (folder, 0777) != 0)
    return ink_refuse (error, "%s: %s", gimp_filename_to_utf8 (folder), g_strerror (errno));
  g_strcanon (ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
  for (int number = 1; !path || g_file_test (path, G_FILE_TEST_EXISTS); number++)
    {
      g_free (path);
      path = g_strdup_printf (number > 1 ? "%s/%s-%s-%d.ini" : "%s/%s-%s.ini", folder, entry->name,
                              ascii, number);
    }
  ink_presets_reload ();
  return g_file_set_contents (path, text, -1, error);
}

gboolean
ink_preset_save (const InkEntry *entry, const char *name, GimpProcedureConfig *config,
                 GError **error)
{
  const InkPreset *old = find_anew (entry, name, NULL);
  g_auto (GStrv) settings = ink_settings_to_store (entry, config, TRUE);
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  if (!check_name (name, error) || (old && !old->path && !refuse_taken (name, error)))
    return FALSE;
  for (char **setting = settings; *setting; setting++)
    {
      g_auto (GStrv) parts = g_strsplit (*setting, "=", 2);

      g_key_file_set_string (keys, INK_PRESET_GROUP, parts[0], parts[1]);
    }

  g_autofree char *text = text_of (entry, name, keys);
  return old ? replace (old, text, error) : write_new_file (entry, name, text, error);
}

static const InkPreset *
find_own (const InkEntry *entry, const char *name, GError **error)
{
  const InkPreset *preset = find_anew (entry, name, error);

  return !preset || preset->path || refuse_taken (name, error) ? preset : NULL;
}

gboolean
ink_preset_rename (const InkEntry *entry, const char *name, const char *new_name, GError **error)
{
  const InkPreset *preset = find_own (entry, name, error),
                  *other = ink_preset_named (entry, new_name, NULL);

  if (!preset || !check_name (new_name, error))
    return FALSE;
  if (preset->problem)
    return ink_refuse (error, "%s", preset->problem);
  if (other && other != preset)
    return refuse_taken (new_name, error);

  /* A label would go on showing the old name. */
  g_auto (GStrv) keys = g_key_file_get_keys (preset->keys, INK_PRESET_GROUP, NULL, NULL);
  for (char **key = keys; key && *key; key++)
    if (g_str_has_prefix (*key, "Label"))
      g_key_file_remove_key (preset->keys, INK_PRESET_GROUP, *key, NULL);

  g_autofree char *text = text_of (entry, new_name, preset->keys);
  return replace (preset, text, error);
}

gboolean
ink_preset_delete (const InkEntry *entry, const char *name, GError **error)
{
  const InkPreset *preset = find_own (entry, name, error);

  return preset && replace (preset, "", error);
}
