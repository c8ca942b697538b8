#include "operations.h"

#include <math.h>

static const InkProperty *
namesake (const InkProperty *row)
{
  for (const InkProperty *other = row->from ? row->from->properties : ink_shared_properties;
       other->name; other++)
    if (g_str_equal (other->name, row->name))
      return other;
  g_error ("The property %s is declared nowhere.", row->name);
}

static InkProperty
filled_in (InkProperty row)
{
  while (!row.kind)
    {
      InkProperty whole = *namesake (&row);

      whole.offset = row.offset;
      whole.label = row.label ? row.label : whole.label;
      whole.help = row.help ? row.help : whole.help;
      whole.initial = row.initial || signbit (row.initial) ? row.initial + 0 : whole.initial;
      whole.initial_color = row.initial_color ? row.initial_color : whole.initial_color;
      /* Another operation's condition names settings that this one may lack. */
      whole.visible = row.visible || row.from ? row.visible : whole.visible;
      whole.also_needs = row.also_needs;
      whole.leads = row.leads || (whole.leads && !row.from);
      whole.unit = row.unit ? row.unit : whole.unit;
      whole.advanced |= row.advanced;
      whole.is_pad = row.is_pad;
      row = whole;
    }
  return row;
}

static InkEntry
complete (const InkEntry *declared)
{
  InkEntry entry = *declared;
  GArray *rows = g_array_new (TRUE, TRUE, sizeof (InkProperty));
  int inputs = 0;

  for (const InkProperty *each = declared->properties; each->name; each++)
    {
      InkProperty row = filled_in (*each);

      g_array_append_val (rows, row);
      if (ink_property_is_input (&row))
        entry.inputs[inputs++] = row;
      g_assert (inputs <= INK_MAX_INPUTS);
    }
  entry.properties = (InkProperty *)g_array_free (rows, FALSE);
  return entry;
}

const InkEntry *
ink_operations (void)
{
#define ADDRESS_OF(name) &ink_##name##_operation,
  static const InkEntry *const declared[] = { INK_EACH_OPERATION (ADDRESS_OF) };
  static InkEntry entries[G_N_ELEMENTS (declared) + 1];
  static gsize is_complete;

  if (g_once_init_enter (&is_complete))
    {
      for (gsize i = 0; i < G_N_ELEMENTS (declared); i++)
        entries[i] = complete (declared[i]);
      g_once_init_leave (&is_complete, TRUE);
    }
  return entries;
}

void
ink_entry_store_initial (const InkEntry *entry, gpointer params)
{
  if (entry->init_params)
    entry->init_params (params);
  for (const InkProperty *each = entry->properties; each->name; each++)
    {
      InkProperty row = filled_in (*each);

      ink_property_store_initial (&row, params);
      if (g_str_equal (row.name, INK_FOLLOW_SCALE) && row.offset != INK_NOWHERE)
        G_STRUCT_MEMBER (float, params, row.offset) = 1;
    }
}

gpointer
ink_entry_new_params (const InkEntry *entry)
{
  gpointer params = g_malloc0 (entry->filter->params_size);

  ink_entry_store_initial (entry, params);
  return params;
}
