#include "preset-file.h"

#include "errors.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define MAX_BYTES 1000000

void
ink_preset_free (gpointer data)
{
  InkPreset *preset = data;

  g_free (preset->filter);
  g_free (preset->name);
  g_key_file_unref (preset->keys);
  g_free (preset->path);
  g_free (preset->problem);
  g_free (preset);
}

char *
ink_preset_file_read (const char *path, GError **error)
{
  g_autofree char *text = NULL, *name = g_filename_display_name (path);
  GStatBuf status;
  gsize length;

  if (g_stat (path, &status) == 0 && status.st_size > MAX_BYTES)
    (void)ink_refuse (error, _ ("“%s” is too large for presets: the limit is one megabyte."), name);
  else if (!g_file_get_contents (path, &text, &length, error))
    return NULL;
  else if (strlen (text) < length)
    (void)ink_refuse (error, _ ("“%s” is no UTF-8 text."), name);
  else
    return g_strdup (text + (g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0));
  return NULL;
}

static char *
replaced (const char *pattern, const char *text, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);

  return g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);
}

/* As other INI files have them: a comment after a semicolon, a value in quotes, keys in any case. A
 * semicolon before a colour is a palette's, and one in a heading is part of the name. */
static char *
tidied (const char *line)
{
  g_autofree char *bare = replaced ("^(\\[.*\\]|[^=]*=\\s*(\".*\"|'.*')|[^[].*?)\\s*(;(?!\\s*(#[0-"
                                    "9a-f]{3}|[0-9a-f]{6}\\b))|\\s#\\s).*",
                                    line, "\\1"),
                  *unquoted = replaced ("^([^[][^=]*=)\\s*([\"'])(.*)\\2$", bare, "\\1\\3");

  return replaced ("^label(?=\\s*[=[])", unquoted, "Label");
}

static gboolean
read_group (InkPreset *preset, const char *line, GError **error)
{
  g_auto (GStrv) parts =
      g_regex_split_simple ("^\\[\\s*([^/\\s]+)\\s*/\\s*(\\S.*?)\\s*\\]$", line, 0, 0);

  if (g_strv_length (parts) < 3)
    return ink_refuse (error, _ ("A preset begins with [filter/name]."));
  preset->filter = g_strdup (parts[1]);
  preset->name = g_strdup (parts[2]);
  return TRUE;
}

static gboolean
read_key (InkPreset *preset, const char *line, InkKeyCheck check, GError **error)
{
  g_autoptr (GKeyFile) alone = g_key_file_new ();
  g_autofree char *text = g_strconcat ("[" INK_PRESET_GROUP "]\n", line, NULL);

  if (!preset->filter)
    return ink_refuse (error, _ ("A preset begins with [filter/name]."));
  if (!g_key_file_load_from_data (alone, text, -1, G_KEY_FILE_KEEP_TRANSLATIONS, NULL))
    return ink_refuse (error, _ ("“%s” is not of the form name=value."), line);

  g_auto (GStrv) keys = g_key_file_get_keys (alone, INK_PRESET_GROUP, NULL, NULL);
  g_autofree char *value = g_key_file_get_string (alone, INK_PRESET_GROUP, keys[0], error);
  if (!value)
    return FALSE;
  g_key_file_set_string (preset->keys, INK_PRESET_GROUP, keys[0], value);
  return !check || g_str_has_prefix (keys[0], "Label")
         || check (preset->filter, keys[0], value, error);
}

void
ink_preset_file_parse (const char *text, const char *path, InkKeyCheck check, GPtrArray *presets)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", 0);
  InkPreset *preset = NULL;

  for (guint i = 0; lines[i]; i++)
    {
      const char *line = g_strstrip (lines[i]);
      g_autoptr (GError) error = NULL;

      if (!*line || *line == '#' || *line == ';')
        continue;
      if (*line == '[' || !preset)
        {
          preset = g_new (InkPreset, 1);
          *preset =
              (InkPreset){ .keys = g_key_file_new (), .path = g_strdup (path), .first_line = i };
          g_ptr_array_add (presets, preset);
        }
      preset->end_line = i + 1;

      g_autofree char *tidy = g_utf8_validate (line, -1, NULL) ? tidied (line) : NULL;
      if (!tidy)
        (void)ink_refuse (&error, _ ("It is no UTF-8 text."));
      else if (*line == '[' ? read_group (preset, tidy, &error)
                            : read_key (preset, tidy, check, &error))
        continue;

      g_autofree char *name = g_filename_display_name (path ? path : "");
      if (!preset->problem)
        preset->problem = g_strdup_printf (_ ("“%s”, line %u: %s"), name, i + 1, error->message);
    }
}

gboolean
ink_preset_file_splice (const char *path, guint first_line, guint end_line, const char *text,
                        GError **error)
{
  g_autofree char *old = ink_preset_file_read (path, error);

  if (!old)
    return FALSE;

  g_auto (GStrv) lines = g_strsplit (old, "\n", 0);
  g_autoptr (GString) whole = g_string_new (NULL);
  for (guint i = 0; lines[i]; i++)
    if (i == first_line)
      g_string_append (whole, text);
    else if (i < first_line || i >= end_line)
      g_string_append_printf (whole, lines[i + 1] ? "%s\n" : "%s", lines[i]);

  g_autoptr (GFile) file = g_file_new_for_path (path);
  return whole->str[strspn (whole->str, " \t\r\n")]
             ? g_file_set_contents (path, whole->str, -1, error)
             : g_file_delete (file, NULL, error);
}
