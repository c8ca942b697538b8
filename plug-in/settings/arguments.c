#include "arguments.h"

#include "condition.h"

#include <gegl-paramspecs.h>
#include <glib/gi18n-lib.h>

static void
add_choice (GimpProcedure *procedure, GParamSpec *spec)
{
  GParamSpecEnum *values = G_PARAM_SPEC_ENUM (spec);
  GimpChoice *choice = gimp_choice_new ();

  for (const GEnumValue *value = values->enum_class->values; value->value_nick; value++)
    gimp_choice_add (choice, value->value_nick, value->value, value->value_name, NULL);
  gimp_procedure_add_choice_argument (
      procedure, spec->name, g_param_spec_get_nick (spec), g_param_spec_get_blurb (spec), choice,
      g_enum_get_value (values->enum_class, values->default_value)->value_nick, G_PARAM_READWRITE);
}

static void
add_property (GimpProcedure *procedure, GParamSpec *spec)
{
  const char *label = g_param_spec_get_nick (spec), *help = g_param_spec_get_blurb (spec);

  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    {
      GParamSpecDouble *range = G_PARAM_SPEC_DOUBLE (spec);

      gimp_procedure_add_double_argument (procedure, spec->name, label, help, range->minimum,
                                          range->maximum, range->default_value, G_PARAM_READWRITE);
    }
  else if (G_IS_PARAM_SPEC_INT (spec))
    {
      GParamSpecInt *range = G_PARAM_SPEC_INT (spec);

      gimp_procedure_add_int_argument (procedure, spec->name, label, help, range->minimum,
                                       range->maximum, range->default_value, G_PARAM_READWRITE);
    }
  else if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    gimp_procedure_add_boolean_argument (procedure, spec->name, label, help,
                                         G_PARAM_SPEC_BOOLEAN (spec)->default_value,
                                         G_PARAM_READWRITE);
  else if (G_IS_PARAM_SPEC_STRING (spec))
    gimp_procedure_add_string_argument (procedure, spec->name, label, help, "", G_PARAM_READWRITE);
  else if (G_IS_PARAM_SPEC_ENUM (spec))
    add_choice (procedure, spec);
  else
    gimp_procedure_add_color_argument (procedure, spec->name, label, help, TRUE,
                                       gegl_param_spec_color_get_default (spec), G_PARAM_READWRITE);
}

/* Every procedure knows every result. A script that asks for one that makes no sense is then told
 * so, where GIMP would drop an unknown name and let the layer be replaced. */
static GimpChoice *
result_choice (void)
{
  static const char *const names[INK_RESULTS][2] = {
    { "replace", N_ ("Replace the layer's pixels") },
    { "filter", N_ ("Editable layer filter") },
    { "new-layer", N_ ("New layer") },
    { "mask", N_ ("Layer mask") },
    { "selection", N_ ("Selection") },
    { "paths", N_ ("Path") },
    { "layers", N_ ("Group of layers") },
  };
  GimpChoice *choice = gimp_choice_new ();

  for (int i = 0; i < INK_RESULTS; i++)
    gimp_choice_add (choice, names[i][0], i, _ (names[i][1]), NULL);
  return choice;
}

void
ink_arguments_add (GimpProcedure *procedure, const InkEntry *entry)
{
  gimp_procedure_add_choice_argument (procedure, "result", _ ("Result"),
                                      _ ("What the filter makes"), result_choice (), "replace",
                                      G_PARAM_READWRITE);
  /* Never remembered: the next run would overwrite this one's file. */
  gimp_procedure_add_file_argument (
      procedure, "svg-file", _ ("SVG file"), _ ("Also write the drawing to this SVG file"),
      GIMP_FILE_CHOOSER_ACTION_SAVE, TRUE, NULL, G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
  for (const InkProperty *row = entry->properties; row->name; row++)
    if (ink_property_is_input (row))
      (row->kind == INK_PATH ? gimp_procedure_add_path_argument
                             : gimp_procedure_add_drawable_argument) (
          procedure, row->name, _ (row->label), _ (row->help), TRUE,
          G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
    else
      add_property (procedure, ink_entry_spec (entry, row));
  /* Stored with the settings, but no part of the signature. */
  gimp_procedure_add_boolean_aux_argument (procedure, INK_COLORS_ARE_MEANT, INK_COLORS_ARE_MEANT,
                                           NULL, FALSE, G_PARAM_READWRITE);
  ink_arguments_add_returns (procedure);
}

void
ink_arguments_add_returns (GimpProcedure *procedure)
{
  gimp_procedure_add_item_return_value (
      procedure, "item", _ ("Item"),
      _ ("The first layer, mask or path that was made; if none was, the first drawable"), TRUE,
      G_PARAM_READWRITE);
  /* GIMP frees these in order, and only after its redraw. The item then reads its image, which the
   * user may have closed: this keeps it alive so long. */
  gimp_procedure_add_image_return_value (procedure, "image", _ ("Image"), _ ("The item's image"),
                                         TRUE, G_PARAM_READWRITE);
}

void
ink_arguments_keep_colors (GimpProcedureConfig *config)
{
  g_object_set (config, INK_COLORS_ARE_MEANT, TRUE, NULL);
}

gboolean
ink_arguments_are_fresh (GimpProcedureConfig *config)
{
  return !ink_condition_holds (INK_COLORS_ARE_MEANT, G_OBJECT (config));
}

void
ink_arguments_restore_colors (const InkEntry *entry, GimpProcedureConfig *config)
{
  g_autoptr (GPtrArray) properties = ink_entry_properties (entry);
  gboolean are_meant;

  g_object_get (config, INK_COLORS_ARE_MEANT, &are_meant, NULL);
  ink_arguments_keep_colors (config);
  for (guint i = 0; !are_meant && i < properties->len; i++)
    {
      GParamSpec *spec = properties->pdata[i];
      g_auto (GValue) value = G_VALUE_INIT;
      double rgba[4] = { 0 };

      if (spec->value_type != GEGL_TYPE_COLOR)
        continue;
      g_object_get_property (G_OBJECT (config), spec->name, &value);
      if (g_value_get_object (&value))
        gegl_color_get_rgba (g_value_get_object (&value), &rgba[0], &rgba[1], &rgba[2], &rgba[3]);
      if (rgba[0] == 0 && rgba[1] == 0 && rgba[2] == 0 && rgba[3] == 0)
        {
          g_param_value_set_default (spec, &value);
          g_object_set_property (G_OBJECT (config), spec->name, &value);
        }
    }
}

InkResult
ink_arguments_result (GimpProcedureConfig *config)
{
  return gimp_procedure_config_get_choice_id (config, "result");
}

GimpItem *
ink_arguments_input (GimpProcedureConfig *config, const InkProperty *input)
{
  g_autoptr (GimpItem) item = NULL;

  /* libgimp keeps its own reference for as long as the procedure runs. */
  g_object_get (config, input->name, &item, NULL);
  return item;
}

static void
free_value (gpointer value)
{
  g_value_unset (value);
  g_free (value);
}

GHashTable *
ink_arguments_settings (const InkEntry *entry, GimpProcedureConfig *config)
{
  GHashTable *settings = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_value);
  InkResult result = ink_arguments_result (config);
  gboolean is_mask = result == INK_RESULT_MASK || result == INK_RESULT_SELECTION;

  for (const InkProperty *row = entry->properties; row->name; row++)
    {
      if (!ink_property_is_in_operation (row))
        continue;

      GValue *value = g_value_init (g_new0 (GValue, 1), ink_entry_spec (entry, row)->value_type);
      if (is_mask && row->for_mask)
        ink_property_choose (row, row->for_mask, value);
      else if (row->kind == INK_CHOICE)
        g_value_set_enum (value, gimp_procedure_config_get_choice_id (config, row->name));
      else
        g_object_get_property (G_OBJECT (config), row->name, value);

      if (G_VALUE_HOLDS_OBJECT (value) && g_value_get_object (value))
        g_value_take_object (value, gegl_color_duplicate (g_value_get_object (value)));
      g_hash_table_insert (settings, (gpointer)row->name, value);
    }
  return settings;
}
