#include "setting-list.h"

#include "errors.h"
#include "lengths.h"
#include "migration.h"
#include "names.h"
#include "setting-text.h"

#include <glib/gi18n-lib.h>

/* The name and the value; NULL without an equals sign. */
static GStrv
split (const char *setting)
{
  g_auto (GStrv) parts = g_strsplit (setting, "=", 2);

  if (g_strv_length (parts) != 2)
    return NULL;
  g_strstrip (parts[0]);
  g_strstrip (parts[1]);
  return g_steal_pointer (&parts);
}

static void
add (GStrvBuilder *settings, const char *name, const char *text)
{
  g_autofree char *setting = g_strconcat (name, "=", text, NULL);

  g_strv_builder_add (settings, setting);
}

static gboolean
is_named (const char *key, const char *name)
{
  return ink_name_find (key, (const char *[]){ name, NULL }) == 0;
}

static gboolean
parse_retired (const InkEntry *entry, const char *text, GValue *value, GError **error)
{
  return ink_setting_parse (
      gegl_operation_find_property (ink_entry_operation (entry), ink_retired_switch (entry)), text,
      value, error);
}

static gboolean
parse_format (const char *text, int *format, GError **error)
{
  gint64 number;

  if (!g_ascii_string_to_signed (text, 10, 1, INK_FORMAT, &number, NULL))
    return ink_refuse (error, _ ("This Inkfacet reads versions 1 to %d, and not “%s”."), INK_FORMAT,
                       text);
  *format = (int)number;
  return TRUE;
}

gboolean
ink_setting_check (const InkEntry *entry, const char *key, const char *text, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  if (is_named (key, INK_VERSION_KEY))
    return parse_format (text, &(int){ 0 }, error);
  if (is_named (key, ink_retired_switch (entry)))
    return parse_retired (entry, text, &value, error);

  const InkProperty *row = ink_setting_named (entry, key, error);
  return row
         && (ink_is_length (row, text)
             || ink_setting_parse (ink_entry_spec (entry, row), text, &value, error));
}

static double
number_of (const InkEntry *entry, const InkProperty *row, const char *text)
{
  g_auto (GValue) value = G_VALUE_INIT;

  if (row ? !ink_setting_parse (ink_entry_spec (entry, row), text, &value, NULL)
          : !parse_retired (entry, text, &value, NULL))
    return 0;
  for (int i = 0; row && row->kind == INK_CHOICE && row->choices->values[i].nick; i++)
    if (g_str_equal (row->choices->values[i].nick, g_value_get_string (&value)))
      return i;
  return ink_value_number (&value);
}

GStrv
ink_settings_migrate (const InkEntry *entry, char **settings, int format)
{
  g_autoptr (GArray) stored = g_array_new (FALSE, FALSE, sizeof (InkStoredValue));
  g_autoptr (GStrvBuilder) more = g_strv_builder_new ();

  for (char **setting = settings; setting && *setting; setting++)
    {
      g_auto (GStrv) parts = split (*setting);
      const InkProperty *row = parts ? ink_setting_named (entry, parts[0], NULL) : NULL;

      if (row || (parts && is_named (parts[0], ink_retired_switch (entry))))
        g_array_append_vals (stored,
                             &(InkStoredValue){ row ? row->name : ink_retired_switch (entry),
                                                number_of (entry, row, parts[1]) },
                             1);
    }

  g_autoptr (GArray) filled = ink_migrate (entry, stored, format);
  for (guint i = 0; i < filled->len; i++)
    {
      InkStoredValue each = g_array_index (filled, InkStoredValue, i);
      const InkProperty *row = ink_entry_row (entry, each.name);
      g_autofree char *number = ink_number_text (each.value);

      add (more, each.name,
           row->kind == INK_CHOICE   ? row->choices->values[(int)each.value].nick
           : row->kind == INK_SWITCH ? each.value ? "yes" : "no"
                                     : number);
    }
  return g_strv_builder_end (more);
}

static gboolean
apply (const InkEntry *entry, const InkProperty *row, const char *text, GimpProcedureConfig *config,
       GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean is_length = ink_is_length (row, text);

  if (!is_length && !ink_setting_parse (ink_entry_spec (entry, row), text, &value, error))
    return FALSE;
  ink_length_remember (config, row, is_length ? text : NULL);
  if (is_length)
    g_object_notify (G_OBJECT (config), row->name);
  else
    g_object_set_property (G_OBJECT (config), row->name, &value);
  return TRUE;
}

static char *
text_of (GimpProcedureConfig *config, const InkProperty *row)
{
  const char *typed = ink_length_typed (config, row);

  return typed ? g_strdup (typed) : ink_setting_text (G_OBJECT (config), row->name);
}

static gboolean
is_at_default (const InkEntry *entry, const InkProperty *row, GimpProcedureConfig *config)
{
  g_autofree char *initial = ink_setting_default (ink_entry_spec (entry, row)),
                  *text = text_of (config, row);

  return g_str_equal (initial, text);
}

gboolean
ink_settings_reset (const InkEntry *entry, GimpProcedureConfig *config, GError **error)
{
  for (const InkProperty *row = entry->properties; row->name; row++)
    if (ink_property_is_in_operation (row))
      {
        g_autofree char *text = ink_setting_default (ink_entry_spec (entry, row));

        if (!apply (entry, row, text, config, error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
find_format (char **settings, int *format, GError **error)
{
  *format = INK_FORMAT;
  for (char **setting = settings; setting && *setting; setting++)
    {
      g_auto (GStrv) parts = split (*setting);

      if (!parts)
        return ink_refuse (error, _ ("“%s” is not of the form name=value."), *setting);
      if (is_named (parts[0], INK_VERSION_KEY) && !parse_format (parts[1], format, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
ink_settings_apply (const InkEntry *entry, char **settings, gboolean keeps_changes,
                    GimpProcedureConfig *config, GPtrArray *rows, GError **error)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  int format;

  if (!find_format (settings, &format, error))
    return FALSE;
  for (const InkProperty *row = entry->properties; keeps_changes && row->name; row++)
    if (ink_property_is_setting (row) && !is_at_default (entry, row, config))
      g_ptr_array_add (kept, (gpointer)row);

  g_auto (GStrv) more = ink_settings_migrate (entry, settings, format);
  for (int is_given = TRUE; is_given >= FALSE; is_given--)
    for (char **setting = is_given ? settings : more; setting && *setting; setting++)
      {
        g_auto (GStrv) parts = split (*setting);

        if (is_named (parts[0], INK_VERSION_KEY)
            || (format < INK_FORMAT && is_named (parts[0], ink_retired_switch (entry))))
          continue;

        const InkProperty *row = ink_setting_named (entry, parts[0], error);
        if (!row
            || (!g_ptr_array_find (kept, row, NULL)
                && !apply (entry, row, parts[1], config, error)))
          return FALSE;
        if (rows && is_given)
          g_ptr_array_add (rows, (gpointer)row);
      }
  return ink_lengths_settle (&(InkRequest){ .entry = entry, .config = config }, error);
}

static GStrv
list (const InkEntry *entry, GimpProcedureConfig *config, gboolean keeps_defaults,
      gboolean keeps_idle)
{
  g_autoptr (GStrvBuilder) settings = g_strv_builder_new ();

  if (keeps_defaults)
    add (settings, INK_VERSION_KEY, G_STRINGIFY (INK_FORMAT));
  for (const InkProperty *row = entry->properties; row->name; row++)
    if (ink_property_is_setting (row) && (keeps_defaults || !is_at_default (entry, row, config))
        && (keeps_idle || ink_row_has_effect (row, G_OBJECT (config))))
      {
        g_autofree char *text = text_of (config, row);

        add (settings, row->name, text);
      }
  return g_strv_builder_end (settings);
}

GStrv
ink_settings_changed (const InkEntry *entry, GimpProcedureConfig *config)
{
  return list (entry, config, FALSE, FALSE);
}

GStrv
ink_settings_to_store (const InkEntry *entry, GimpProcedureConfig *config, gboolean keeps_idle)
{
  return list (entry, config, TRUE, keeps_idle);
}
