#include "property.h"

#include "palette.h"

#include <gegl-paramspecs.h>
#include <string.h>

static GType
choices_type (const InkChoices *choices)
{
  GType type = g_type_from_name (choices->type_name);

  if (type)
    return type;

  GEnumValue *values = g_new0 (GEnumValue, G_N_ELEMENTS (choices->values));
  for (int i = 0; choices->values[i].nick; i++)
    values[i] = (GEnumValue){ i, _ (choices->values[i].label), choices->values[i].nick };
  return g_enum_register_static (choices->type_name, values);
}

static GParamSpec *
new_number_spec (const InkProperty *p, GParamFlags flags)
{
  double slider_max = p->slider_max ? p->slider_max : p->max;
  double slider_min = MAX (p->min, -slider_max), span = slider_max - slider_min;
  double gamma = p->slider_gamma ? p->slider_gamma : 1;

  if (p->kind == INK_INTEGER)
    {
      GParamSpec *spec =
          gegl_param_spec_int (p->name, _ (p->label), _ (p->help), (int)p->min, (int)p->max,
                               (int)p->initial, (int)slider_min, (int)slider_max, gamma, flags);

      gegl_param_spec_int_set_steps (GEGL_PARAM_SPEC_INT (spec), 1, span > 1000 ? 100 : 5);
      return spec;
    }

  GParamSpec *spec = gegl_param_spec_double (p->name, _ (p->label), _ (p->help), p->min, p->max,
                                             p->initial, slider_min, slider_max, gamma, flags);
  double step = span <= 2 ? 0.01 : span <= 30 ? 0.1 : 1;

  gegl_param_spec_double_set_steps (GEGL_PARAM_SPEC_DOUBLE (spec), step, 10 * step);
  gegl_param_spec_double_set_digits (GEGL_PARAM_SPEC_DOUBLE (spec), span <= 2    ? 3
                                                                    : span <= 30 ? 2
                                                                                 : 1);
  return spec;
}

GParamSpec *
ink_property_new_spec (const InkProperty *p)
{
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | GEGL_PARAM_PAD_INPUT;
  GParamSpec *spec;

  if (p->kind == INK_SWITCH)
    spec = g_param_spec_boolean (p->name, _ (p->label), _ (p->help), p->initial != 0, flags);
  else if (p->kind == INK_CHOICE)
    spec = gegl_param_spec_enum (p->name, _ (p->label), _ (p->help), choices_type (p->choices),
                                 (int)p->initial, flags);
  else if (p->kind == INK_COLOR)
    spec = gegl_param_spec_color_from_string (p->name, _ (p->label), _ (p->help), p->initial_color,
                                              flags);
  else if (p->kind == INK_PALETTE || p->kind == INK_PRESET)
    spec = g_param_spec_string (p->name, _ (p->label), _ (p->help), "", flags);
  else
    spec = new_number_spec (p, flags);

  if (p->visible)
    gegl_param_spec_set_property_key (spec, "visible", p->visible);
  return spec;
}

static gboolean
is_float (const InkProperty *property)
{
  return property->kind == INK_NUMBER || property->unit;
}

void
ink_property_store_initial (const InkProperty *property, gpointer params)
{
  if (!ink_property_is_in_operation (property) || property->offset == INK_NOWHERE)
    return;
  if (is_float (property))
    G_STRUCT_MEMBER (float, params, property->offset) = (float)property->initial;
  else if (property->kind != INK_COLOR && property->kind != INK_PALETTE)
    G_STRUCT_MEMBER (int, params, property->offset) = (int)property->initial;
}

static void
store_color (GeglColor *color, const Babl *format, float rgba[4])
{
  memset (rgba, 0, 4 * sizeof (float));
  if (color)
    gegl_color_get_pixel (color, format, rgba);
  for (int c = 0; c < 4; c++)
    rgba[c] = __builtin_isfinite (rgba[c]) ? rgba[c] : 0;
  rgba[3] = CLAMP (rgba[3], 0.0f, 1.0f);
}

void
ink_property_store (const InkProperty *property, const GValue *value, const Babl *color_format,
                    gpointer params)
{
  if (property->offset == INK_NOWHERE)
    return;

  gpointer field = G_STRUCT_MEMBER_P (params, property->offset);
  switch (property->kind)
    {
    case INK_NUMBER:
      /* NaN passes GLib's range check. */
      *(float *)field =
          (float)(__builtin_isnan (g_value_get_double (value)) ? property->initial
                                                               : g_value_get_double (value));
      break;
    case INK_INTEGER:
      if (is_float (property))
        *(float *)field = (float)g_value_get_int (value);
      else
        *(int *)field = g_value_get_int (value);
      break;
    case INK_SWITCH:
      *(gboolean *)field = g_value_get_boolean (value);
      break;
    case INK_CHOICE:
      *(int *)field = g_value_get_enum (value);
      break;
    case INK_COLOR:
      store_color (g_value_get_object (value), color_format, field);
      break;
    case INK_PALETTE:
      *(InkGivenColors *)field = ink_given_colors_parse (g_value_get_string (value));
      break;
    default:
      break;
    }
}

gboolean
ink_property_choose (const InkProperty *property, const char *word, GValue *value)
{
  for (int i = 0; property->kind == INK_CHOICE && property->choices->values[i].nick; i++)
    if (g_str_equal (property->choices->values[i].nick, word))
      {
        g_value_set_enum (value, i);
        return TRUE;
      }
  if (property->kind != INK_SWITCH || !(g_str_equal (word, "true") || g_str_equal (word, "false")))
    return FALSE;
  g_value_set_boolean (value, g_str_equal (word, "true"));
  return TRUE;
}

double
ink_value_number (const GValue *value)
{
  return G_VALUE_HOLDS_DOUBLE (value)    ? g_value_get_double (value)
         : G_VALUE_HOLDS_INT (value)     ? g_value_get_int (value)
         : G_VALUE_HOLDS_BOOLEAN (value) ? g_value_get_boolean (value)
         : G_VALUE_HOLDS_ENUM (value)    ? g_value_get_enum (value)
                                         : 0;
}

void
ink_value_set_number (GValue *value, double number)
{
  if (G_VALUE_HOLDS_DOUBLE (value))
    g_value_set_double (value, number);
  else if (G_VALUE_HOLDS_INT (value))
    g_value_set_int (value, (int)number);
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, number != 0);
  else
    g_value_set_enum (value, (int)number);
}
