/* File > Batch with Inkfacet, which also serves the inkfacet-batch command. */
#include "batch-procedure.h"

#include "batch.h"
#include "dialog/batch-dialog.h"
#include "dialog/batch-progress.h"
#include "errors.h"
#include "formats.h"
#include "serve.h"

#include <glib/gi18n-lib.h>

#define MAX_FAILURES_SHOWN 10

typedef struct
{
  /* NULL for a script. It shows the warnings at its end. */
  InkBatchProgress *window;
  GPtrArray *failures, *warnings;
  guint tasks, begun, done, skipped;
} Tally;

static gboolean
collect (InkReport kind, const char *message, gpointer data)
{
  Tally *tally = data;

  if (kind == INK_REPORT_BEGIN)
    {
      g_autofree char *progress =
          g_strdup_printf ("[%u/%u] %s", ++tally->begun, tally->tasks, message);

      if (tally->window)
        return ink_batch_progress_show (tally->window, (tally->begun - 1.0) / tally->tasks,
                                        progress);
      gimp_progress_init (progress);
    }
  if ((kind == INK_REPORT_WARNING || kind == INK_REPORT_NOTE) && tally->window)
    g_ptr_array_add (tally->warnings, g_strdup (message));
  else if (kind == INK_REPORT_WARNING)
    gimp_message (message);
  if (kind == INK_REPORT_FAILURE)
    g_ptr_array_add (tally->failures, g_strdup (message));
  tally->done += kind == INK_REPORT_DONE;
  tally->skipped += kind == INK_REPORT_SKIPPED;
  return TRUE;
}

static GError *
sum_up (GPtrArray *failures)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   g_dngettext (GETTEXT_PACKAGE, "%u file failed; the others are done.",
                                "%u files failed; the others are done.", failures->len),
                   failures->len);
  for (guint i = 0; i < MIN (failures->len, MAX_FAILURES_SHOWN); i++)
    g_string_append_printf (text, "\n%s", (char *)failures->pdata[i]);

  GError *error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED, text->str);
  g_string_free (text, TRUE);
  return error;
}

static void
show_summary (Tally *tally, const char *skips, const GError *refusal)
{
  g_autofree char *summary =
      g_strdup_printf (_ ("Done: %u. Failed: %u. Skipped or cancelled: %u."), tally->done,
                       tally->failures->len, tally->tasks - tally->done - tally->failures->len);
  g_autoptr (GString) details = g_string_new (NULL);

  for (const char *const *line =
           (const char *[]){ refusal ? refusal->message : "", skips ? skips : "", NULL };
       *line; line++)
    g_string_append_printf (details, **line ? "%s\n" : "%s", *line);
  for (guint i = 0; i < tally->failures->len; i++)
    g_string_append_printf (details, "%s\n", (char *)tally->failures->pdata[i]);
  for (guint i = 0; i < tally->warnings->len; i++)
    g_string_append_printf (details, "%s\n", (char *)tally->warnings->pdata[i]);
  ink_batch_progress_end (tally->window, summary, details->str);
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer unused)
{
  g_autoptr (GPtrArray) failures = g_ptr_array_new_with_free_func (g_free),
                        warnings = g_ptr_array_new_with_free_func (g_free);
  g_auto (InkBatch) batch = { 0 };
  g_autoptr (GFile) output = NULL;
  g_auto (GStrv) files = NULL;
  gboolean is_recursive;
  GimpRunMode mode;
  GError *error = NULL;

  if (g_getenv (INK_JOB_VARIABLE))
    {
      ink_batch_serve (g_getenv (INK_JOB_VARIABLE));
      return gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
    }
  g_object_get (config, "run-mode", &mode, NULL);
  if (mode == GIMP_RUN_INTERACTIVE && !ink_batch_dialog_run (procedure, config))
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, NULL);

  g_object_get (config, "filter", &batch.filter, "preset", &batch.preset, "settings",
                &batch.settings, "files", &files, "output", &output, "format", &batch.format,
                "overwrite", &batch.overwrite, "recursive", &is_recursive, "quality",
                &batch.quality, NULL);
  if (!output || !g_file_peek_path (output))
    {
      (void)ink_refuse (&error, _ ("No output folder is given."));
      return ink_procedure_fail (procedure, error);
    }
  ink_batch_settle_format (&batch);

  g_auto (InkPlan) plan =
      ink_plan_new (files, is_recursive, g_file_peek_path (output), batch.format);
  Tally tally = { .window = mode == GIMP_RUN_INTERACTIVE ? ink_batch_progress_new () : NULL,
                  .failures = failures,
                  .warnings = warnings,
                  .tasks = plan.tasks->len };
  gboolean has_run = ink_batch_run (&batch, &plan, collect, &tally, &error);
  g_autofree char *skips = ink_plan_describe_skips (&plan, tally.skipped);

  /* GIMP remembers the settings only of a success. */
  if (tally.window)
    {
      show_summary (&tally, skips, error);
      g_clear_error (&error);
      return gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
    }
  if (!has_run)
    return ink_procedure_fail (procedure, error);
  if (skips)
    gimp_message (skips);
  if (failures->len)
    return ink_procedure_fail (procedure, sum_up (failures));
  return gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
}

GimpProcedure *
ink_batch_procedure_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure = ink_file_procedure_new (plug_in, INK_BATCH, run);

  ink_procedure_describe (procedure, "<Image>/File/[Open]", _ ("Batch with Inkfacet"),
                          _ ("Run one filter on many files"));
  gimp_procedure_add_string_argument (procedure, "filter", _ ("Filter"),
                                      _ ("The filter's name, such as line-art"), "line-art",
                                      G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (procedure, "preset", _ ("Preset"),
                                      _ ("One of the filter's presets, or none"), "",
                                      G_PARAM_READWRITE);
  gimp_procedure_add_string_array_argument (procedure, "settings", _ ("Settings"),
                                            _ ("Changes to the preset, each as name=value"),
                                            G_PARAM_READWRITE);
  gimp_procedure_add_string_array_argument (procedure, "files", _ ("Pictures"),
                                            _ ("Files, or folders of them"), G_PARAM_READWRITE);
  gimp_procedure_add_file_argument (procedure, "output", _ ("Output folder"),
                                    _ ("Where the results go"), GIMP_FILE_CHOOSER_ACTION_ANY, TRUE,
                                    NULL, G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (procedure, "format", _ ("Format"),
                                      _ ("The results' file extension"), "png", G_PARAM_READWRITE);
  gimp_procedure_add_boolean_argument (
      procedure, "overwrite", _ ("Overwrite earlier results"),
      _ ("Also replace files in the output folder that are not ours, or were retouched"), FALSE,
      G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
  gimp_procedure_add_boolean_argument (procedure, "recursive", _ ("Subfolders"),
                                       _ ("Take subfolders too, and keep their tree"), FALSE,
                                       G_PARAM_READWRITE);
  gimp_procedure_add_int_argument (procedure, "quality", _ ("Quality"),
                                   _ ("Of JPEG and WebP results, from 1 to 100; 90 by default"), 1,
                                   100, INK_DEFAULT_QUALITY, G_PARAM_READWRITE);
  return procedure;
}
