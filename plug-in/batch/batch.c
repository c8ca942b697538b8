#include "batch.h"

#include "errors.h"
#include "formats.h"
#include "load.h"
#include "mark.h"
#include "run/run.h"
#include "save.h"
#include "sequence.h"
#include "settings/guess.h"
#include "settings/lengths.h"
#include "settings/names.h"
#include "settings/presets.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

typedef struct
{
  const InkBatch *batch;
  const InkEntry *entry;
  GimpProcedureConfig *config;
  gboolean is_svg;
  /* Of the file that is being worked on, or NULL. */
  GimpImage *passes;
} Setup;

void
ink_batch_clear (InkBatch *batch)
{
  g_free (batch->filter);
  g_free (batch->preset);
  g_strfreev (batch->settings);
  g_free (batch->format);
  g_strfreev (batch->preset_files);
}

gboolean
ink_batch_read_presets (const InkBatch *batch, InkReportFunc report, gpointer data, GError **error)
{
  for (char **path = batch->preset_files; path && *path; path++)
    if (!ink_presets_add_file (*path, error))
      return FALSE;

  g_auto (GStrv) problems = ink_preset_problems ();
  for (char **problem = problems; *problem; problem++)
    report (INK_REPORT_WARNING, *problem, data);
  return TRUE;
}

static gboolean
check_format (const Setup *setup, GError **error)
{
  static const char *const formats[] = { INK_BATCH_FORMATS, INK_SAME_FORMAT, NULL };

  if (!g_strv_contains (formats, setup->batch->format))
    {
      g_autofree char *known = g_strjoinv (", ", (char **)formats);

      return ink_refuse (error, _ ("There is no format “%s”. There are: %s."), setup->batch->format,
                         known);
    }
  if (setup->is_svg && !ink_entry_gives (setup->entry, INK_RESULT_PATHS))
    return ink_refuse (error, _ ("This filter draws no paths, so it cannot write an SVG file."));
  if (setup->batch->quality < 1 || setup->batch->quality > 100)
    return ink_refuse (error, _ ("The quality has to be from 1 to 100."));
  return TRUE;
}

static gboolean
set_up (Setup *setup, InkReportFunc report, gpointer data, GError **error)
{
  const InkBatch *batch = setup->batch;
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  setup->entry = ink_filter_named (batch->filter ? batch->filter : "", error);
  if (!setup->entry || !check_format (setup, error)
      || !ink_batch_read_presets (batch, report, data, error))
    return FALSE;

  g_autofree char *name = g_strconcat (INK_PROCEDURE_PREFIX, setup->entry->name, NULL);
  setup->config = gimp_procedure_create_config (gimp_pdb_lookup_procedure (gimp_get_pdb (), name));
  g_object_set (setup->config, "result", setup->is_svg ? "paths" : "replace", NULL);

  gboolean has_preset = batch->preset && *batch->preset;
  const InkPreset *preset =
      has_preset ? ink_preset_named (setup->entry, batch->preset, error) : NULL;
  if ((has_preset && !preset) || !ink_preset_apply (setup->entry, preset, setup->config, error)
      || !ink_settings_apply (setup->entry, batch->settings, FALSE, setup->config, rows, error))
    return FALSE;
  for (guint i = 0; i < rows->len; i++)
    {
      g_autofree char *warning =
          ink_row_explain_idleness (rows->pdata[i], G_OBJECT (setup->config));

      if (warning)
        report (INK_REPORT_WARNING, warning, data);
    }
  return TRUE;
}

/* An exporter would write them as further pages. */
static void
remove_other_layers (GimpImage *image, GimpLayer *kept)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  for (GimpLayer **layer = layers; *layer; layer++)
    if (*layer != kept)
      gimp_image_remove_layer (image, *layer);
}

static gboolean
filter_and_write (const Setup *setup, GimpImage *image, const InkTask *task, GFile *target,
                  GError **error)
{
  g_autofree char *mark = ink_mark_for (task->input);
  GimpItem *made;

  gimp_selection_none (image);

  GimpLayer *merged = gimp_image_merge_visible_layers (image, GIMP_CLIP_TO_IMAGE);
  InkRequest request = { setup->entry, image, (GimpDrawable *[]){ GIMP_DRAWABLE (merged), NULL },
                         setup->config };

  if (!merged)
    return ink_refuse_file (error, _ ("It has no visible layer."));
  if (!ink_lengths_settle (&request, error))
    return FALSE;
  ink_guess_inputs (&request, setup->passes ? &(GList){ .data = setup->passes } : NULL);
  g_object_set (setup->config, "svg-file", setup->is_svg ? target : NULL, NULL);
  if (!ink_run (&request, &made, error))
    return FALSE;
  if (setup->is_svg)
    return ink_save_append_mark (target, mark, error);
  if (!g_regex_match_simple ("\\.xcf$", task->output, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    remove_other_layers (image, merged);
  return ink_save_picture (image, target, setup->batch->quality, mark, error);
}

/* The result gets its name only when it is whole, so what has its name can be skipped next time. */
static gboolean
make_result (const Setup *setup, GimpImage *image, const InkTask *task, const char *path,
             GError **error)
{
  g_autoptr (GFile) partial = g_file_new_for_path (task->partial),
                    output = g_file_new_for_path (path);
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_mkdir_with_parents (folder, 0777) != 0)
    return ink_refuse (error, _ ("The output folder cannot be made: %s"), g_strerror (errno));

  gboolean done =
      filter_and_write (setup, image, task, partial, error)
      && g_file_move (partial, output,
                      setup->batch->overwrite ? G_FILE_COPY_OVERWRITE : G_FILE_COPY_NONE, NULL,
                      NULL, NULL, error);
  g_file_delete (partial, NULL, NULL);
  return done;
}

static gboolean
is_done (const Setup *setup, const char *output)
{
  return !setup->batch->overwrite && g_file_test (output, G_FILE_TEST_EXISTS);
}

static InkReport
run_pages (const Setup *setup, const InkDocument *document, const InkTask *task, GError **error)
{
  int digits = g_snprintf (NULL, 0, "%u", g_list_length (document->pages)), number = 0;
  InkReport outcome = INK_REPORT_SKIPPED;

  for (GList *page = document->pages; page && outcome != INK_REPORT_FAILURE; page = page->next)
    {
      g_autofree char *output =
          g_strdup_printf ("%s-%0*d%s", task->pages, digits, ++number, strrchr (task->output, '.'));

      if (is_done (setup, output))
        continue;

      GimpImage *image = ink_document_page (document, page->data);
      outcome =
          make_result (setup, image, task, output, error) ? INK_REPORT_DONE : INK_REPORT_FAILURE;
      gimp_image_delete (image);
    }
  g_prefix_error (error, _ ("Page %d: "), number);
  return outcome;
}

static InkReport
run_task (Setup *setup, const InkTask *task, GError **error)
{
  g_autoptr (GFile) input = g_file_new_for_path (task->input);
  g_auto (InkDocument) document = { 0 };

  if (ink_sequence_has_picture (setup->entry, task->input))
    return INK_REPORT_PASS;
  if (task->hits_input)
    {
      (void)ink_refuse (
          error,
          _ ("Its result would overwrite an input. Choose another output folder or format."));
      return INK_REPORT_FAILURE;
    }
  if (is_done (setup, task->output))
    return INK_REPORT_SKIPPED;
  if (!ink_document_load (&document, input, setup->entry, error))
    return INK_REPORT_FAILURE;
  setup->passes = document.passes;
  if (document.pages)
    return run_pages (setup, &document, task, error);
  return make_result (setup, document.image, task, task->output, error) ? INK_REPORT_DONE
                                                                        : INK_REPORT_FAILURE;
}

gboolean
ink_batch_run (const InkBatch *batch, const InkPlan *plan, InkReportFunc report, gpointer data,
               GError **error)
{
  Setup setup = { .batch = batch, .is_svg = g_str_equal (batch->format, "svg") };
  gboolean is_sound = set_up (&setup, report, data, error), goes_on = TRUE;
  G_GNUC_UNUSED g_autoptr (GimpProcedureConfig) config = setup.config;

  if (!is_sound)
    return FALSE;
  if (!plan->tasks->len && !plan->own_results)
    return ink_refuse (error, _ ("There are no pictures to work on."));

  /* A bad file is ours to report; GIMP would open a window for each. */
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  for (guint i = 0; goes_on && i < plan->tasks->len; i++)
    {
      const InkTask *task = &g_array_index (plan->tasks, InkTask, i);
      g_autofree char *name = g_filename_display_name (task->input);
      g_autoptr (GError) failure = NULL;

      if (!report (INK_REPORT_BEGIN, name, data))
        break;

      InkReport outcome = run_task (&setup, task, &failure);
      g_autofree char *message =
          failure ? g_strdup_printf (_ ("“%s”: %s"), name, failure->message) : NULL;
      goes_on = report (outcome, message ? message : name, data);
    }
  return TRUE;
}
