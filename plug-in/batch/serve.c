#include "serve.h"

#include "batch.h"
#include "settings/arguments.h"
#include "settings/names.h"
#include "settings/presets.h"
#include "settings/setting-text.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

/* GIMP's output is a pipe to the command. */
static gboolean
is_command_gone (void)
{
  return (putchar ('\n') == EOF || fflush (stdout) == EOF) && errno == EPIPE;
}

static gboolean
send_report (InkReport kind, const char *message, gpointer reports)
{
  return g_output_stream_printf (reports, NULL, NULL, NULL, "%c%s", kind, message)
         && g_output_stream_write_all (reports, "", 1, NULL, NULL, NULL) && !is_command_gone ();
}

static void
list_filter (const InkEntry *entry, GFileOutputStream *reports)
{
  g_autoptr (GPtrArray) properties = ink_entry_properties (entry);
  g_autoptr (GPtrArray) presets = ink_presets_of (entry);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "%s: %s\n  --preset ", entry->name,
                   gegl_operation_get_key (ink_entry_operation (entry), "description"));
  for (guint i = 0; i < presets->len; i++)
    g_string_append_printf (text, i ? ", %s" : "%s", ((InkPreset *)presets->pdata[i])->name);
  g_string_append_c (text, '\n');
  for (guint i = 0; i < properties->len; i++)
    {
      GParamSpec *spec = properties->pdata[i];
      g_autofree char *initial = ink_setting_default (spec), *domain = ink_setting_domain (spec);

      g_string_append_printf (text, "  --set %s=%s  (%s)\n      %s\n", spec->name, initial, domain,
                              g_param_spec_get_blurb (spec));
    }
  send_report (INK_REPORT_LISTING, text->str, reports);
}

void
ink_batch_serve (const char *job_path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) file = g_file_new_for_path (job_path);
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, &error);
  g_auto (InkBatch) batch = { 0 };
  g_auto (InkPlan) plan = ink_plan_empty ();
  g_autoptr (GVariant) tasks = NULL;
  gboolean only_lists = FALSE;

  if (!bytes)
    {
      g_printerr ("%s\n", error->message);
      return;
    }

  g_autoptr (GVariant) job = g_variant_new_from_bytes (G_VARIANT_TYPE (INK_JOB_TYPE), bytes, FALSE);
  g_autofree char *reports_path = NULL;
  g_variant_get (job, INK_JOB_FORMAT, &only_lists, &batch.filter, &batch.preset, &batch.settings,
                 &batch.format, &batch.quality, &batch.overwrite, &batch.preset_files, &tasks,
                 &reports_path);

  g_autoptr (GFile) reports_file = g_file_new_for_path (reports_path);
  g_autoptr (GFileOutputStream) reports =
      g_file_append_to (reports_file, G_FILE_CREATE_PRIVATE, NULL, &error);
  if (!reports)
    {
      g_printerr ("%s\n", error->message);
      return;
    }
  for (gsize i = 0; i < g_variant_n_children (tasks); i++)
    {
      InkTask task;

      g_variant_get_child (tasks, i, INK_TASK_FORMAT, &task.input, &task.output, &task.pages,
                           &task.partial, &task.hits_input);
      g_array_append_val (plan.tasks, task);
    }
  if (only_lists && ink_batch_read_presets (&batch, send_report, reports, &error))
    {
      const InkEntry *named = *batch.filter ? ink_filter_named (batch.filter, &error) : NULL;

      for (const InkEntry *entry = ink_catalogue (); entry->name; entry++)
        if (!*batch.filter || entry == named)
          list_filter (entry, reports);
    }
  else if (!only_lists)
    ink_batch_run (&batch, &plan, send_report, reports, &error);
  if (error)
    send_report (INK_REPORT_REFUSAL, error->message, reports);
  send_report (INK_REPORT_END, "", reports);
}
