#include "presets.h"

#include "errors.h"
#include "names.h"
#include "setting-text.h"

#include <glib/gi18n-lib.h>

GResource *ink_presets_get_resource (void);

static GPtrArray *known;

char *
ink_presets_folder (void)
{
  return g_build_filename (gimp_directory (), "inkfacet-presets", NULL);
}

static gboolean
check_key (const char *filter, const char *key, const char *text, GError **error)
{
  const InkEntry *entry = ink_filter_named (filter, error);

  return entry && ink_setting_check (entry, key, text, error);
}

static gboolean
add_file (const char *path, GError **error)
{
  g_autofree char *text = ink_preset_file_read (path, error);

  if (text)
    ink_preset_file_parse (text, path, check_key, known);
  return text != NULL;
}

static void
add_folder (void)
{
  g_autofree char *folder = ink_presets_folder ();
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; entries && (name = g_dir_read_name (entries));)
    if (name[0] != '.' && g_regex_match_simple ("\\.ini$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort_values (paths, (GCompareFunc)strcmp);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GError) error = NULL;

      if (!add_file (paths->pdata[i], &error))
        g_ptr_array_add (known, g_memdup2 (&(InkPreset){ .keys = g_key_file_new (),
                                                         .problem = g_strdup (error->message) },
                                           sizeof (InkPreset)));
    }
}

static GPtrArray *
all (void)
{
  if (known)
    return known;

  g_autoptr (GBytes) text = g_resource_lookup_data (
      ink_presets_get_resource (), "/inkfacet/presets.ini", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  known = g_ptr_array_new_with_free_func (ink_preset_free);
  ink_preset_file_parse (g_bytes_get_data (text, NULL), NULL, NULL, known);
  add_folder ();
  return known;
}

void
ink_presets_reload (void)
{
  g_clear_pointer (&known, g_ptr_array_unref);
}

gboolean
ink_presets_add_file (const char *path, GError **error)
{
  return all () && add_file (path, error);
}

GStrv
ink_preset_problems (void)
{
  g_autoptr (GStrvBuilder) problems = g_strv_builder_new ();

  for (guint i = 0; i < all ()->len; i++)
    if (((InkPreset *)all ()->pdata[i])->problem)
      g_strv_builder_add (problems, ((InkPreset *)all ()->pdata[i])->problem);
  return g_strv_builder_end (problems);
}

GPtrArray *
ink_presets_of (const InkEntry *entry)
{
  GPtrArray *presets = g_ptr_array_new ();

  for (guint i = 0; i < all ()->len; i++)
    {
      InkPreset *preset = all ()->pdata[i];

      if (preset->filter
          && ink_name_find (preset->filter, (const char *[]){ entry->name, NULL }) == 0)
        g_ptr_array_add (presets, preset);
    }
  return presets;
}

char *
ink_preset_label (const InkPreset *preset)
{
  char *label = g_key_file_get_locale_string (preset->keys, INK_PRESET_GROUP, "Label", NULL, NULL);

  return label ? label : g_strdup (preset->name);
}

const InkPreset *
ink_preset_named (const InkEntry *entry, const char *typed, GError **error)
{
  g_autoptr (GPtrArray) presets = ink_presets_of (entry),
                        names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (int by_label = FALSE; by_label <= TRUE; by_label++)
    for (guint i = presets->len; i-- > 0;)
      {
        const InkPreset *preset = presets->pdata[i];
        g_autofree char *label = ink_preset_label (preset);

        if (ink_name_find (typed, (const char *[]){ by_label ? label : preset->name, NULL }) == 0)
          return preset;
        if (by_label)
          g_ptr_array_insert (names, 0, preset->name);
      }

  g_autofree char *advice = ink_name_suggest (typed, (const char *const *)names->pdata);
  g_autoptr (GString) more = g_string_new (advice);

  /* It may be in a file, or under a heading, that could not be read. */
  for (guint i = 0; i < all ()->len; i++)
    if (!((InkPreset *)all ()->pdata[i])->filter)
      g_string_append_printf (more, "\n%s", ((InkPreset *)all ()->pdata[i])->problem);
  (void)ink_refuse (error, _ ("%s has no preset “%s”. %s"), entry->name, typed, more->str);
  return NULL;
}

static gboolean
apply_keys (const InkEntry *entry, const InkPreset *preset, gboolean keeps_changes,
            GimpProcedureConfig *config, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (preset->keys, INK_PRESET_GROUP, NULL, NULL);
  g_autoptr (GPtrArray) settings = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (preset->problem)
    return ink_refuse (error, "%s", preset->problem);
  /* A version among the keys comes later, and so counts. */
  if (preset->path)
    g_ptr_array_add (settings,
                     g_strdup (INK_VERSION_KEY "=" G_STRINGIFY (INK_FORMAT_WITHOUT_VERSION)));
  for (char **key = keys; key && *key; key++)
    {
      g_autofree char *text = g_key_file_get_string (preset->keys, INK_PRESET_GROUP, *key, NULL);

      if (!g_str_has_prefix (*key, "Label"))
        g_ptr_array_add (settings, g_strconcat (*key, "=", text, NULL));
    }
  return ink_settings_apply (entry, (char **)settings->pdata, keeps_changes, config, NULL, error);
}

gboolean
ink_preset_apply (const InkEntry *entry, const InkPreset *preset, GimpProcedureConfig *config,
                  GError **error)
{
  return ((preset && preset->problem) || ink_settings_reset (entry, config, error))
         && (!preset || apply_keys (entry, preset, FALSE, config, error));
}

gboolean
ink_preset_apply_argument (const InkEntry *entry, GimpProcedureConfig *config, GError **error)
{
  g_autofree char *name = ink_setting_text (G_OBJECT (config), "preset");

  if (!*name)
    return TRUE;

  const InkPreset *preset = ink_preset_named (entry, name, error);
  g_object_set (config, "preset", "", NULL);
  return preset && apply_keys (entry, preset, TRUE, config, error);
}
