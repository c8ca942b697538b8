#include "catalogue.h"

const InkEntry *
ink_catalogue (void)
{
  static const InkEntry none;
  const InkEntry *entries = g_object_get_data (G_OBJECT (gegl_config ()), INK_CATALOGUE_KEY);

  return entries ? entries : &none;
}

const InkEntry *
ink_catalogue_find (const char *name)
{
  for (const InkEntry *entry = ink_catalogue (); entry->name; entry++)
    if (g_str_equal (entry->name, name))
      return entry;
  return NULL;
}

const char *
ink_entry_operation (const InkEntry *entry)
{
  g_autofree char *operation = g_strconcat ("inkfacet:", entry->name, NULL);

  return g_intern_string (operation);
}

const char *
ink_entry_title (const InkEntry *entry)
{
  return _ (entry->title);
}

GParamSpec *
ink_entry_spec (const InkEntry *entry, const InkProperty *row)
{
  static GHashTable *own_specs;

  if (ink_property_is_in_operation (row))
    return gegl_operation_find_property (ink_entry_operation (entry), row->name);
  if (!own_specs)
    own_specs = g_hash_table_new (NULL, NULL);
  if (!g_hash_table_contains (own_specs, row))
    g_hash_table_insert (own_specs, (gpointer)row, ink_property_new_spec (row));
  return g_hash_table_lookup (own_specs, row);
}

GPtrArray *
ink_entry_properties (const InkEntry *entry)
{
  GPtrArray *specs = g_ptr_array_new ();

  for (const InkProperty *row = entry->properties; row->name; row++)
    if (ink_property_is_setting (row))
      g_ptr_array_add (specs, ink_entry_spec (entry, row));
  return specs;
}
