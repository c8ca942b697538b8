#include "setting-text.h"

#include "errors.h"
#include "names.h"
#include "palette.h"

#include <glib/gi18n-lib.h>
#include <math.h>

char *
ink_number_text (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  /* Nine digits give the same float again, which is what the filters use. */
  return g_strdup (g_ascii_formatd (text, sizeof text, "%.9g", number));
}

static void
range_of (GParamSpec *spec, double range[2])
{
  range[0] = G_IS_PARAM_SPEC_INT (spec) ? G_PARAM_SPEC_INT (spec)->minimum
                                        : G_PARAM_SPEC_DOUBLE (spec)->minimum;
  range[1] = G_IS_PARAM_SPEC_INT (spec) ? G_PARAM_SPEC_INT (spec)->maximum
                                        : G_PARAM_SPEC_DOUBLE (spec)->maximum;
}

char *
ink_setting_domain (GParamSpec *spec)
{
  double range[2];

  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    return g_strdup ("true, false");
  if (G_IS_PARAM_SPEC_STRING (spec))
    return g_strdup_printf (_ ("up to %d colors, such as #000000,#d02020"), INK_MAX_GIVEN_COLORS);
  if (spec->value_type == GEGL_TYPE_COLOR)
    return g_strdup (_ ("a CSS color, such as red or #ff0000"));
  if (G_IS_PARAM_SPEC_ENUM (spec))
    {
      GString *nicks = g_string_new (NULL);

      for (const GEnumValue *each = G_PARAM_SPEC_ENUM (spec)->enum_class->values; each->value_nick;
           each++)
        g_string_append_printf (nicks, "%s%s", nicks->len ? ", " : "", each->value_nick);
      return g_string_free (nicks, FALSE);
    }
  range_of (spec, range);
  if (G_IS_PARAM_SPEC_INT (spec))
    return g_strdup_printf (_ ("a whole number from %d to %d"), (int)range[0], (int)range[1]);

  g_autofree char *min = ink_number_text (range[0]), *max = ink_number_text (range[1]);
  return g_strdup_printf (_ ("a number from %s to %s, with a decimal point"), min, max);
}

/* A choice is its nick. */
static char *
value_text (const GValue *value)
{
  guint8 rgba[4] = { 0 };

  if (G_VALUE_HOLDS_BOOLEAN (value))
    return g_strdup (g_value_get_boolean (value) ? "true" : "false");
  if (G_VALUE_HOLDS_STRING (value))
    return g_strdup (g_value_get_string (value) ? g_value_get_string (value) : "");
  if (G_VALUE_HOLDS_INT (value))
    return g_strdup_printf ("%d", g_value_get_int (value));
  if (G_VALUE_HOLDS_DOUBLE (value))
    return ink_number_text (g_value_get_double (value));
  if (g_value_get_object (value))
    gegl_color_get_pixel (g_value_get_object (value), babl_format ("R'G'B'A u8"), rgba);
  return rgba[3] ? g_strdup_printf (rgba[3] < 255 ? "#%02x%02x%02x%02x" : "#%02x%02x%02x", rgba[0],
                                    rgba[1], rgba[2], rgba[3])
                 : g_strdup ("transparent");
}

char *
ink_setting_default (GParamSpec *spec)
{
  const GValue *value = g_param_spec_get_default_value (spec);

  return G_IS_PARAM_SPEC_ENUM (spec)
             ? g_strdup (
                   g_enum_get_value (G_PARAM_SPEC_ENUM (spec)->enum_class, g_value_get_enum (value))
                       ->value_nick)
             : value_text (value);
}

char *
ink_setting_text (GObject *config, const char *name)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (config, name, &value);
  return value_text (&value);
}

static GeglColor *
parse_color (const char *text)
{
  g_autofree char *lower = g_strstrip (g_ascii_strdown (text, -1)),
                  *hashed = g_strconcat ("#", lower + (*lower == '#'), NULL);

  if (g_str_equal (lower, "transparent"))
    return gegl_color_new ("#00000000");
  /* GIMP's reader takes no alpha in this form. */
  if (g_regex_match_simple ("^(#[0-9a-f]{4}|#?[0-9a-f]{6}|#?[0-9a-f]{8})\\z", lower, 0, 0))
    return gegl_color_new (hashed);
  return gimp_color_parse_css (lower);
}

/* "1,000" is a thousand to some and one to others. */
gboolean
ink_number_parse (const char *text, double *number)
{
  g_autofree char *digits = g_strdup (text);
  char *end;

  if (!g_regex_match_simple ("^[-+]?[1-9][0-9]{0,2},[0-9]{3}$", text, 0, 0))
    g_strdelimit (digits, ",", '.');
  *number = g_ascii_strtod (digits, &end);
  return end != digits && !*end && isfinite (*number);
}

static gboolean
parse (GParamSpec *spec, const char *text, GValue *value)
{
  static const char *const switches[] = {
    "false", "true", "no", "yes", "off", "on", "0", "1", NULL
  };
  double range[2], number;

  if (G_IS_PARAM_SPEC_BOOLEAN (spec))
    {
      int index = ink_name_find (text, switches);

      g_value_set_boolean (g_value_init (value, G_TYPE_BOOLEAN), index % 2 == 1);
      return index >= 0;
    }
  if (G_IS_PARAM_SPEC_ENUM (spec))
    {
      const GEnumValue *each = G_PARAM_SPEC_ENUM (spec)->enum_class->values;

      while (each->value_nick
             && ink_name_find (text, (const char *[]){ each->value_nick, each->value_name, NULL })
                    < 0)
        each++;
      g_value_set_string (g_value_init (value, G_TYPE_STRING), each->value_nick);
      return each->value_nick != NULL;
    }
  if (G_IS_PARAM_SPEC_STRING (spec))
    {
      g_value_set_string (g_value_init (value, G_TYPE_STRING), text);
      return ink_given_colors_parse (text).count != INK_UNREADABLE_PALETTE;
    }
  if (spec->value_type == GEGL_TYPE_COLOR)
    {
      g_value_take_object (g_value_init (value, GEGL_TYPE_COLOR), parse_color (text));
      return g_value_get_object (value) != NULL;
    }

  gboolean is_number = ink_number_parse (text, &number);
  range_of (spec, range);
  g_value_set_double (g_value_init (value, G_TYPE_DOUBLE), number);
  return is_number && number >= range[0] && number <= range[1]
         && (G_IS_PARAM_SPEC_DOUBLE (spec) || number == (int)number);
}

gboolean
ink_setting_parse (GParamSpec *spec, const char *text, GValue *value, GError **error)
{
  if (parse (spec, text, value))
    return TRUE;

  g_autofree char *domain = ink_setting_domain (spec);
  return ink_refuse (error, _ ("“%s” is not a valid value for %s. It takes: %s."), text, spec->name,
                     domain);
}
