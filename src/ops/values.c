#include "values.h"

#include "buffer-source.h"
#include "contours/contours.h"
#include "migration.h"
#include "operations.h"

/* A length that follows the picture's size stays within so many times its largest setting. */
#define MAX_GROWTH 4

struct InkValues
{
  const InkEntry *entry;
  /* One for each row, and after those the retired switch. */
  guint count;
  GValue *given;
  gboolean *was_set;
  /* Of InkStoredValue: what counts in their place, if they are from an earlier release's file. */
  GArray *migrated;
  gpointer params;
  float scale;
  InkAttention attention;
};

gboolean
ink_runs_in_gimp (void)
{
  return g_type_from_name ("Gimp") != 0;
}

void
ink_values_install (GObjectClass *object_class, const InkEntry *entry)
{
  const char *retired = ink_retired_switch (entry);
  guint id = 1;

  for (const InkProperty *row = entry->properties; row->name; row++, id++)
    if (ink_property_is_in_operation (row))
      g_object_class_install_property (object_class, id, ink_property_new_spec (row));
  if (retired)
    g_object_class_install_property (
        object_class, id,
        ink_property_new_spec (&(InkProperty){ retired, INK_SWITCH, .label = retired,
                                               .help = retired, .visible = "0" }));
}

InkValues *
ink_values_new (const InkEntry *entry)
{
  InkValues *self = g_new0 (InkValues, 1);

  while (entry->properties[self->count++].name)
    ;
  self->entry = entry;
  self->attention = INK_NO_ATTENTION;
  self->given = g_new0 (GValue, self->count);
  self->was_set = g_new0 (gboolean, self->count);
  self->migrated = g_array_new (FALSE, FALSE, sizeof (InkStoredValue));
  self->params = ink_entry_new_params (entry);
  return self;
}

void
ink_values_free (InkValues *self)
{
  for (guint i = 0; i < self->count; i++)
    g_value_unset (&self->given[i]);
  g_array_unref (self->migrated);
  g_free (self->given);
  g_free (self->was_set);
  g_free (self->params);
  g_free (self);
}

static const char *
name_of (const InkValues *self, guint index)
{
  return index + 1 < self->count ? self->entry->properties[index].name
                                 : ink_retired_switch (self->entry);
}

void
ink_values_get (const InkValues *self, guint id, GValue *value)
{
  g_value_copy (&self->given[id - 1], value);
  for (guint i = 0; i < self->migrated->len; i++)
    if (g_str_equal (g_array_index (self->migrated, InkStoredValue, i).name,
                     name_of (self, id - 1)))
      ink_value_set_number (value, g_array_index (self->migrated, InkStoredValue, i).value);
}

/* GIMP loads a filter by setting each property that the file has. Its dialogs and scripts set all.
 */
static void
migrate (InkValues *self)
{
  g_autoptr (GArray) stored = g_array_new (FALSE, FALSE, sizeof (InkStoredValue));

  for (guint i = 0; i < self->count; i++)
    if (self->was_set[i])
      g_array_append_vals (
          stored, &(InkStoredValue){ name_of (self, i), ink_value_number (&self->given[i]) }, 1);
  g_array_unref (self->migrated);
  self->migrated = ink_migrate (self->entry, stored, INK_FORMAT_UNKNOWN);
}

gboolean
ink_values_set (InkValues *self, guint id, const GValue *value, GParamSpec *spec)
{
  GValue *kept = &self->given[id - 1];

  /* The first time, GObject gives the default. */
  self->was_set[id - 1] = G_IS_VALUE (kept);
  if (!G_IS_VALUE (kept))
    g_value_init (kept, spec->value_type);

  gboolean is_change = g_param_values_cmp (spec, kept, value) != 0;
  g_value_copy (value, kept);
  if (ink_runs_in_gimp ())
    migrate (self);
  return is_change;
}

static void
store_attention (const char *name, const GValue *value, InkAttention *attention)
{
  if (g_str_equal (name, "background"))
    attention->background = g_value_get_enum (value);
  else
    *(g_str_equal (name, "faces") ? &attention->faces : &attention->shows_subject) =
        g_value_get_boolean (value);
}

static void
scale_lengths (InkValues *self, const InkProperty *follow_scale)
{
  for (const InkProperty *row = self->entry->properties; row->name; row++)
    if (row->unit == INK_SCALED_PIXELS)
      {
        float *length = G_STRUCT_MEMBER_P (self->params, row->offset),
              longest = (float)(MAX_GROWTH * row->max);

        *length = CLAMP (*length * self->scale, -longest, longest);
      }
  /* Some lengths are no settings. A filter that has such gets the scale in the switch's place. */
  if (follow_scale->offset != INK_NOWHERE)
    G_STRUCT_MEMBER (float, self->params, follow_scale->offset) = self->scale;
}

gconstpointer
ink_values_params (InkValues *self, int width, int height)
{
  const InkEntry *entry = self->entry;
  const InkProperty *follow_scale = ink_entry_row (entry, INK_FOLLOW_SCALE);
  gboolean follows = FALSE;

  for (guint i = 0; i + 1 < self->count; i++)
    if (ink_property_is_in_operation (&entry->properties[i]))
      {
        g_auto (GValue) value = G_VALUE_INIT;

        ink_values_get (self, i + 1, g_value_init (&value, G_VALUE_TYPE (&self->given[i])));
        if (&entry->properties[i] == follow_scale)
          follows = g_value_get_boolean (&value);
        else if (entry->properties[i].offset == INK_NOWHERE)
          store_attention (entry->properties[i].name, &value, &self->attention);
        else
          ink_property_store (&entry->properties[i], &value, ink_working_format (), self->params);
      }
  self->scale = !follows            ? 1
                : entry->find_scale ? entry->find_scale (self->params, width, height)
                                    : ink_contours_scale ((InkContourSettings){ 0 }, width, height);
  if (follow_scale)
    scale_lengths (self, follow_scale);
  return self->params;
}

float
ink_values_scale (const InkValues *self)
{
  return self->scale;
}

InkAttention
ink_values_attention (const InkValues *self)
{
  return self->attention;
}
