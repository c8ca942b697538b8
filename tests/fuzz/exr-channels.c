/* Every channel of an OpenEXR part lands in exactly one pass, whatever their names. */
#include "exr/passes.h"
#include "input.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree char *text = g_strndup (size ? (const char *)data : "", size);
  /* The first name is the part's. */
  g_auto (GStrv) names = g_strsplit (text, ",", 1025);
  g_autoptr (GPtrArray) passes = g_ptr_array_new_with_free_func (ink_exr_pass_free);
  int count = (int)g_strv_length (names) - 1, owners[1024] = { 0 };

  if (count < 0)
    return 0;
  ink_exr_sort_channels (*names[0] ? names[0] : NULL, (const char *const *)names + 1, count,
                         passes);
  for (guint i = 0; i < passes->len; i++)
    {
      const InkExrPass *pass = passes->pdata[i];

      g_assert_true (g_utf8_validate (pass->name, -1, NULL));
      for (int c = 0; c < 4; c++)
        if (pass->channel[c] != INK_NO_CHANNEL && (c == 0 || pass->channel[c] != pass->channel[0]))
          owners[pass->channel[c]]++;
    }
  for (int i = 0; i < count; i++)
    g_assert_cmpint (owners[i], ==, 1);
  return 0;
}
