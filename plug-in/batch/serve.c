#include "serve.h"

#include "batch.h"
#include "settings/arguments.h"
#include "settings/presets.h"
#include "settings/setting-text.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static void
send_report (InkReport kind, const char *message, gpointer unused)
{
  g_autofree char *escaped = g_strescape (message, NULL);

  /* GIMP does not always end its own lines. */
  printf ("\n" INK_REPORT_MARK "%c%s\n", kind, escaped);
  fflush (stdout);
}

static void
list_filter (const InkEntry *entry)
{
  g_autoptr (GPtrArray) properties = ink_entry_properties (entry);
  g_auto (GStrv) presets = ink_preset_names (entry);
  g_autofree char *preset_names = g_strjoinv (", ", presets);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "%s: %s\n  --preset %s\n", entry->name,
                   gegl_operation_get_key (ink_entry_operation (entry), "description"),
                   preset_names);
  for (guint i = 0; i < properties->len; i++)
    {
      GParamSpec *spec = properties->pdata[i];
      g_autofree char *initial = ink_setting_default (spec), *domain = ink_setting_domain (spec);

      g_string_append_printf (text, "  --set %s=%s  (%s)\n      %s\n", spec->name, initial, domain,
                              g_param_spec_get_blurb (spec));
    }
  send_report (INK_REPORT_LISTING, text->str, NULL);
}

void
ink_batch_serve (const char *job_path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) file = g_file_new_for_path (job_path);
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, &error);
  g_autoptr (GVariant) job =
      bytes ? g_variant_new_from_bytes (G_VARIANT_TYPE (INK_JOB_TYPE), bytes, FALSE) : NULL;
  g_auto (InkBatch) batch = { 0 };
  gboolean only_lists = FALSE;

  if (job)
    g_variant_get (job, INK_JOB_FORMAT, &only_lists, &batch.filter, &batch.preset, &batch.settings,
                   &batch.files, &batch.output, &batch.format, &batch.overwrite);
  if (only_lists && (!*batch.filter || ink_catalogue_find (batch.filter)))
    {
      for (const InkEntry *entry = ink_catalogue (); entry->name; entry++)
        if (!*batch.filter || g_str_equal (batch.filter, entry->name))
          list_filter (entry);
    }
  else if (!job || !ink_batch_run (&batch, send_report, NULL, &error))
    send_report (INK_REPORT_REFUSAL, error->message, NULL);
  send_report (INK_REPORT_END, "", NULL);
}
