#include "presets.h"

#include "arguments.h"
#include "errors.h"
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
ink_setting_apply (const InkEntry *entry, const char *name, const char *text,
                   GimpProcedureConfig *config, GError **error)
{
  g_autoptr (GPtrArray) properties = ink_entry_properties (entry);
  g_auto (GValue) value = G_VALUE_INIT;

  for (guint i = 0; i < properties->len; i++)
    if (g_str_equal (G_PARAM_SPEC (properties->pdata[i])->name, name))
      {
        if (!ink_setting_parse (properties->pdata[i], text, &value, error))
          return FALSE;
        g_object_set_property (G_OBJECT (config), name, &value);
        return TRUE;
      }
  return ink_refuse (error, _ ("%s has no setting “%s”."), entry->name, name);
}

gboolean
ink_preset_apply (const InkEntry *entry, const char *name, GimpProcedureConfig *config,
                  GError **error)
{
  g_autoptr (GPtrArray) properties = ink_entry_properties (entry);
  g_autofree char *group = g_strconcat (entry->name, "/", name, NULL);

  if (name && !g_key_file_has_group (presets (), group))
    {
      g_auto (GStrv) names = ink_preset_names (entry);
      g_autofree char *known = g_strjoinv (", ", names);

      return ink_refuse (error, _ ("%s has no preset “%s”. It has: %s."), entry->name, name, known);
    }
  for (guint i = 0; i < properties->len; i++)
    {
      GParamSpec *spec = properties->pdata[i];
      g_autofree char *text = g_key_file_get_string (presets (), group, spec->name, NULL);

      text = text ? text : ink_setting_default (spec);
      if (!ink_setting_apply (entry, spec->name, text, config, error))
        return FALSE;
    }
  return TRUE;
}
