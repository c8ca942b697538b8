#include "presets.h"

#include "arguments.h"
#include "errors.h"
#include "names.h"
#include "setting-text.h"

#include <glib/gi18n-lib.h>

GResource *ink_presets_get_resource (void);

static GKeyFile *
presets (void)
{
  static GKeyFile *file;

  if (!file)
    {
      g_autoptr (GBytes) text = g_resource_lookup_data (
          ink_presets_get_resource (), "/inkfacet/presets.ini", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

      file = g_key_file_new ();
      g_key_file_load_from_bytes (file, text, G_KEY_FILE_NONE, NULL);
    }
  return file;
}

GStrv
ink_preset_names (const InkEntry *entry)
{
  g_auto (GStrv) groups = g_key_file_get_groups (presets (), NULL);
  g_autofree char *prefix = g_strconcat (entry->name, "/", NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (char **group = groups; *group; group++)
    if (g_str_has_prefix (*group, prefix))
      g_strv_builder_add (names, *group + strlen (prefix));
  return g_strv_builder_end (names);
}

char *
ink_preset_label (const InkEntry *entry, const char *name)
{
  g_autofree char *group = g_strconcat (entry->name, "/", name, NULL);

  return g_key_file_get_locale_string (presets (), group, "Label", NULL, NULL);
}

gboolean
ink_setting_apply (const InkEntry *entry, const InkProperty *row, const char *text,
                   GimpProcedureConfig *config, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  if (!ink_setting_parse (ink_entry_spec (entry, row), text, &value, error))
    return FALSE;
  g_object_set_property (G_OBJECT (config), row->name, &value);
  return TRUE;
}

/* By its name or its label. */
static char *
find_group (const InkEntry *entry, const char *typed, GError **error)
{
  g_auto (GStrv) names = ink_preset_names (entry);
  int index = ink_name_find (typed, (const char *const *)names);

  for (int i = 0; index < 0 && names[i]; i++)
    {
      g_autofree char *label = ink_preset_label (entry, names[i]);

      if (ink_name_find (typed, (const char *[]){ label, NULL }) == 0)
        index = i;
    }
  if (index >= 0)
    return g_strconcat (entry->name, "/", names[index], NULL);

  g_autofree char *advice = ink_name_suggest (typed, (const char *const *)names);
  (void)ink_refuse (error, _ ("%s has no preset “%s”. %s"), entry->name, typed, advice);
  return NULL;
}

gboolean
ink_preset_apply (const InkEntry *entry, const char *name, GimpProcedureConfig *config,
                  GError **error)
{
  g_autofree char *group = name ? find_group (entry, name, error) : NULL;

  if (name && !group)
    return FALSE;
  for (const InkProperty *row = entry->properties; row->name; row++)
    if (ink_property_is_in_operation (row))
      {
        g_autofree char *text =
            group ? g_key_file_get_string (presets (), group, row->name, NULL) : NULL;

        text = text ? text : ink_setting_default (ink_entry_spec (entry, row));
        if (!ink_setting_apply (entry, row, text, config, error))
          return FALSE;
      }
  return TRUE;
}
