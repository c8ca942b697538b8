#include "last-inputs.h"

#include "arguments.h"

void
ink_remember_inputs (const InkRequest *request)
{
  gint32 ids[INK_MAX_INPUTS] = { 0 };

  for (int i = 0; request->entry->inputs[i].name; i++)
    ids[i] = gimp_item_get_id (ink_arguments_input (request->config, &request->entry->inputs[i]));

  GimpParasite *parasite =
      gimp_parasite_new (ink_entry_operation (request->entry), 0, sizeof ids, ids);
  gimp_attach_parasite (parasite);
  gimp_parasite_free (parasite);
}

void
ink_recall_inputs (const InkRequest *request)
{
  g_auto (GStrv) kept = gimp_get_parasite_list ();
  const char *name = ink_entry_operation (request->entry);
  GimpParasite *parasite =
      kept && g_strv_contains ((const char *const *)kept, name) ? gimp_get_parasite (name) : NULL;
  guint32 size = 0;
  const gint32 *ids = parasite ? gimp_parasite_get_data (parasite, &size) : NULL;

  for (guint i = 0; ids && i < size / sizeof *ids && request->entry->inputs[i].name; i++)
    if (ids[i] > 0 && gimp_item_id_is_valid (ids[i]))
      g_object_set (request->config, request->entry->inputs[i].name, gimp_item_get_by_id (ids[i]),
                    NULL);
  g_clear_pointer (&parasite, gimp_parasite_free);
}
