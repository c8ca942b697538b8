#include "condition.h"

#include <glib/gi18n-lib.h>

static gboolean
term_holds (const char *term, GObject *config)
{
  g_auto (GStrv) words = g_regex_split_simple ("[\\s{},]+", term, 0, 0);
  gboolean is_negated = g_str_equal (words[0], "!");
  const char *const *rest = (const char *const *)words + is_negated;
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (config, rest[0], &value);
  if (G_VALUE_HOLDS_BOOLEAN (&value))
    return g_value_get_boolean (&value) != is_negated;

  g_autofree char *text = G_VALUE_HOLDS_INT (&value)
                              ? g_strdup_printf ("%d", g_value_get_int (&value))
                              : g_value_dup_string (&value);
  /* Without a set of values, any text will do. */
  return (text && *text && (!rest[1] || g_strv_contains (rest + 1, text))) != is_negated;
}

gboolean
ink_condition_holds (const char *condition, GObject *config)
{
  g_auto (GStrv) alternatives = g_strsplit (condition ? condition : "", "|", 0);

  for (char **alternative = alternatives; *alternative; alternative++)
    {
      g_auto (GStrv) terms = g_strsplit (*alternative, "&", 0);
      gboolean holds = TRUE;

      for (char **term = terms; *term; term++)
        holds = holds && term_holds (g_strstrip (*term), config);
      if (holds)
        return TRUE;
    }
  return FALSE;
}

/* NULL if there is none. */
static const char *
unmet_condition (const InkProperty *row, GObject *config)
{
  if (row->visible && !ink_condition_holds (row->visible, config))
    return row->visible;
  return row->also_needs && !ink_condition_holds (row->also_needs, config) ? row->also_needs : NULL;
}

gboolean
ink_row_has_effect (const InkProperty *row, GObject *config)
{
  return !unmet_condition (row, config)
         && !(row->is_paint && ink_condition_holds ("result {mask, selection}", config))
         && !(row->is_only_for_pixels
              && ink_condition_holds ("result {mask, selection, paths}", config));
}

static void
describe_term (GString *text, const char *term, GObject *config)
{
  g_auto (GStrv) words = g_regex_split_simple ("[\\s{},]+(?=.)|}$", term, 0, 0);
  gboolean is_negated = g_str_equal (words[0], "!");
  char **rest = words + is_negated;
  g_autofree char *values = g_strstrip (g_strjoinv (" ", rest + 1));

  if (!*values
      && G_IS_PARAM_SPEC_STRING (
          g_object_class_find_property (G_OBJECT_GET_CLASS (config), rest[0])))
    g_string_append_printf (text, is_negated ? _ ("an empty %s") : "%s", rest[0]);
  else if (!*values)
    g_string_append_printf (text, "%s=%s", rest[0], is_negated ? "false" : "true");
  else
    g_string_append_printf (text, is_negated ? _ ("a %s other than %s") : "%s=%s", rest[0],
                            g_strdelimit (values, " ", '/'));
}

char *
ink_row_explain_idleness (const InkProperty *row, GObject *config)
{
  if (ink_row_has_effect (row, config))
    return NULL;
  if (!unmet_condition (row, config))
    return g_strdup_printf (_ ("%s has no effect on this kind of result."), row->name);

  g_auto (GStrv) alternatives = g_strsplit (unmet_condition (row, config), "|", 0);
  g_autoptr (GString) needed = g_string_new (NULL);
  for (char **alternative = alternatives; *alternative; alternative++)
    {
      g_auto (GStrv) terms = g_strsplit (*alternative, "&", 0);
      const char *joint = needed->len ? _ (", or ") : "";

      for (char **term = terms; *term; term++)
        if (!term_holds (g_strstrip (*term), config))
          {
            g_string_append (needed, joint);
            describe_term (needed, *term, config);
            joint = _ (" and ");
          }
    }
  return g_strdup_printf (_ ("%s has no effect without %s."), row->name, needed->str);
}
