/* Whatever a declaration names exists, so that the dialog never looks up nothing. */
#include "operations.h"

static const InkProperty *
find_row (const InkEntry *entry, const char *name)
{
  for (const InkProperty *row = entry->properties; row->name; row++)
    if (g_str_equal (row->name, name))
      return row;
  g_error ("%s has no row %s", entry->name, name);
}

static void
assert_word (const InkProperty *row, const char *word)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_autoptr (GParamSpec) spec = g_param_spec_ref_sink (ink_property_new_spec (row));

  g_value_init (&value, spec->value_type);
  g_assert_true (ink_property_choose (row, word, &value));
  g_assert_false (ink_property_choose (row, "no-such-word", &value));
}

static void
assert_condition (const InkEntry *entry, const char *condition, gboolean is_for_gimp)
{
  g_auto (GStrv) terms = g_strsplit_set (condition ? condition : "", "&|", 0);

  for (char **term = terms; *term; term++)
    {
      g_strdelimit (*term, "!{},", ' ');
      g_auto (GStrv) words = g_regex_split_simple (" +", g_strstrip (*term), 0, 0);
      const InkProperty *row = find_row (entry, words[0]);

      if (!is_for_gimp && row->kind == (words[1] ? INK_INTEGER : INK_PALETTE))
        continue;
      g_assert_cmpint (row->kind, ==, words[1] ? INK_CHOICE : INK_SWITCH);
      for (char **nick = words + 1; *nick; nick++)
        assert_word (row, *nick);
    }
}

static void
test_names (gconstpointer data)
{
  const InkEntry *entry = data;
  const InkHistogramInfo *histogram = &entry->histogram;
  const char *conditions[] = { entry->reads_selection_when, entry->grows_canvas_when,
                               histogram->automatic, histogram->is_linear_when,
                               histogram->is_step_when };
  const char *numbers[] = { histogram->markers[0], histogram->markers[1], histogram->steepness };

  for (const InkProperty *row = entry->properties; row->name; row++)
    {
      g_assert_true (row->label && row->help && find_row (entry, row->name) == row);
      assert_condition (entry, row->visible, TRUE);
      assert_condition (entry, row->also_needs, FALSE);
      if (row->for_mask)
        assert_word (row, row->for_mask);
      if (row->for_histogram)
        assert_word (row, row->for_histogram);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (conditions); i++)
    assert_condition (entry, conditions[i], FALSE);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    g_assert_true (!numbers[i] || find_row (entry, numbers[i])->kind == INK_NUMBER);
  g_assert_cmpint (!entry->filter->trace, ==, !(entry->results & INK_GIVES_PATHS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const InkEntry *entry = ink_operations (); entry->name; entry++)
    {
      g_autofree char *path = g_strconcat ("/catalogue/", entry->name, NULL);

      g_test_add_data_func (path, entry, test_names);
    }
  return g_test_run ();
}
