/* Text from a preset, a batch or a script is a value in range, or an error that can be shown. */
#include "input.h"
#include "operations.h"
#include "settings/setting-text.h"

static GPtrArray *
every_setting (void)
{
  static GPtrArray *specs;

  if (specs)
    return specs;
  babl_init ();
  specs = g_ptr_array_new ();
  for (const InkEntry *entry = ink_operations (); entry->name; entry++)
    for (const InkProperty *property = entry->properties; property->name; property++)
      if (ink_property_is_setting (property))
        g_ptr_array_add (specs, ink_property_new_spec (property));
  return specs;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  Input in = { data, size };
  GParamSpec *spec = every_setting ()->pdata[take (&in, every_setting ()->len - 1)];
  /* GOption and GIMP let only UTF-8 through. */
  g_autofree char *bytes = g_strndup (in.left ? (const char *)in.at : "", in.left),
                  *text = g_utf8_make_valid (bytes, -1);
  g_auto (GValue) value = G_VALUE_INIT;
  g_auto (GValue) typed = G_VALUE_INIT;
  g_autoptr (GError) error = NULL;
  double rgba[4];

  if (!ink_setting_parse (spec, text, &value, &error))
    g_assert_nonnull (strstr (error->message, spec->name));
  else if (G_IS_PARAM_SPEC_ENUM (spec))
    g_assert_nonnull (g_enum_get_value_by_nick (G_PARAM_SPEC_ENUM (spec)->enum_class,
                                                g_value_get_string (&value)));
  else if (G_IS_PARAM_SPEC_STRING (spec))
    g_assert_cmpstr (g_value_get_string (&value), ==, text);
  else if (spec->value_type == GEGL_TYPE_COLOR)
    {
      gegl_color_get_pixel (g_value_get_object (&value), babl_format ("R'G'B'A double"), rgba);
      for (int c = 0; c < 4; c++)
        g_assert_cmpfloat (fabs (rgba[c] - 0.5), <=, 0.501);
    }
  else
    g_assert_true (
        g_param_value_convert (spec, &value, g_value_init (&typed, spec->value_type), TRUE));
  return 0;
}
