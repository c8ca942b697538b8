#include "batch.h"

#include "errors.h"
#include "formats.h"
#include "load.h"
#include "place.h"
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
  gboolean is_svg, has_layers;
  /* All that decides a result, but for its source. */
  char *recipe;
  /* Of the file that is being worked on. */
  InkMark mark;
  const char *remark;
  char *effort;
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

/* The format decides on the result, but for an XCF's layers. `others` gets the other settings. */
static gboolean
choose_result (Setup *setup, GStrvBuilder *others, GError **error)
{
  for (char **setting = setup->batch->settings; setting && *setting; setting++)
    if (g_regex_match_simple ("^ *result *= *layers *$", *setting, G_REGEX_CASELESS | G_REGEX_RAW,
                              0))
      setup->has_layers = TRUE;
    else
      g_strv_builder_add (others, *setting);
  if (setup->has_layers && !ink_entry_gives (setup->entry, INK_RESULT_LAYERS))
    return ink_refuse (error, _ ("%s cannot give the result “%s”."), ink_entry_title (setup->entry),
                       "layers");
  if (setup->has_layers && !g_str_equal (setup->batch->format, "xcf"))
    return ink_refuse (error, _ ("Only the format xcf holds a group of layers."));
  g_object_set (setup->config, "result",
                setup->is_svg       ? "paths"
                : setup->has_layers ? "layers"
                                    : "replace",
                NULL);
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

  g_autoptr (GStrvBuilder) others = g_strv_builder_new ();
  if (!choose_result (setup, others, error))
    return FALSE;

  g_auto (GStrv) given = g_strv_builder_end (others);
  gboolean has_preset = batch->preset && *batch->preset;
  const InkPreset *preset =
      has_preset ? ink_preset_named (setup->entry, batch->preset, error) : NULL;
  if ((has_preset && !preset) || !ink_preset_apply (setup->entry, preset, setup->config, error)
      || !ink_settings_apply (setup->entry, given, FALSE, setup->config, rows, error))
    return FALSE;
  /* There is no canvas to keep. */
  if (setup->entry->grows_canvas_when)
    g_object_set (setup->config, setup->entry->grows_canvas_when, TRUE, NULL);

  g_auto (GStrv) all = ink_settings_to_store (setup->entry, setup->config, TRUE);
  g_autofree char *settings = g_strjoinv ("\n", all);
  setup->recipe = g_strdup_printf ("%s\n%d\n%s%s", setup->entry->name, batch->quality, settings,
                                   setup->has_layers ? "\nlayers" : "");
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
filter_and_write (Setup *setup, GimpImage *image, const InkTask *task, GFile *target,
                  GError **error)
{
  g_autofree char *mark = ink_mark_text (&setup->mark);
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
  g_clear_pointer (&setup->effort, g_free);
  g_object_set (setup->config, "svg-file", setup->is_svg ? target : NULL, NULL);
  if (!ink_run (&request, &made, &setup->remark, &setup->effort, error))
    return FALSE;
  if (setup->is_svg)
    return ink_save_append_mark (target, mark, error);
  if (setup->has_layers)
    gimp_item_set_visible (GIMP_ITEM (merged), FALSE);
  if (!g_regex_match_simple ("\\.xcf$", task->output, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    remove_other_layers (image, merged);
  return ink_save_picture (image, target, setup->batch->quality, mark, error);
}

static char *
output_of (const InkTask *task, int page, int pages)
{
  return pages == 1 ? g_strdup (task->output)
                    : g_strdup_printf ("%s-%0*d%s", task->pages, g_snprintf (NULL, 0, "%d", pages),
                                       page + 1, strrchr (task->output, '.'));
}

/* The result gets its name only when it is whole, so what has its mark can be skipped next time. */
static InkReport
run_page (Setup *setup, InkDocument *document, const InkTask *task, int page, GError **error)
{
  g_autofree char *output = output_of (task, page, document->pages),
                  *folder = g_path_get_dirname (output);
  g_auto (InkPlace) place = ink_place_find (output, &setup->mark, setup->batch->overwrite, error);
  g_autoptr (GFile) partial = g_file_new_for_path (task->partial);

  if (!place.path || place.is_done)
    return place.is_done ? INK_REPORT_SKIPPED : INK_REPORT_FAILURE;

  GimpImage *image = ink_document_page (document, page, setup->entry, error);
  if (!image)
    return INK_REPORT_FAILURE;
  setup->passes = document->passes;

  gboolean done =
      (g_mkdir_with_parents (folder, 0777) == 0
       || ink_refuse (error, _ ("The output folder cannot be made: %s"), g_strerror (errno)))
      && filter_and_write (setup, image, task, partial, error)
      && ink_place_result (partial, output, &setup->mark, setup->batch->overwrite, error);
  g_file_delete (partial, NULL, NULL);
  gimp_image_delete (image);
  return done ? INK_REPORT_DONE : INK_REPORT_FAILURE;
}

static gboolean
mark_work (Setup *setup, GFile *input, GError **error)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA1);
  g_autoptr (GPtrArray) sources = ink_sequence_passes (setup->entry, g_file_peek_path (input));

  g_ptr_array_add (sources, g_object_ref (input));
  g_checksum_update (sum, (const guchar *)setup->recipe, -1);
  for (guint i = 0; i < sources->len; i++)
    {
      g_autoptr (GMappedFile) bytes =
          g_mapped_file_new (g_file_peek_path (sources->pdata[i]), FALSE, error);

      if (!bytes)
        return FALSE;
      g_checksum_update (sum, (const guchar *)g_mapped_file_get_contents (bytes),
                         (gssize)g_mapped_file_get_length (bytes));
    }
  setup->mark = ink_mark_for (g_file_peek_path (input));
  g_strlcpy (setup->mark.work, g_checksum_get_string (sum), sizeof setup->mark.work);
  return TRUE;
}

static InkReport
run_task (Setup *setup, const InkTask *task, GError **error)
{
  g_autoptr (GFile) input = g_file_new_for_path (task->input);
  g_auto (InkDocument) document = { 0 };
  InkReport outcome = INK_REPORT_SKIPPED;

  if (ink_sequence_has_picture (setup->entry, task->input))
    return INK_REPORT_PASS;
  if (task->hits_input)
    {
      (void)ink_refuse (
          error,
          _ ("Its result would overwrite an input. Choose another output folder or format."));
      return INK_REPORT_FAILURE;
    }
  if (!ink_document_open (&document, input,
                          &(InkRequest){ .entry = setup->entry, .config = setup->config }, error)
      || !mark_work (setup, input, error))
    return INK_REPORT_FAILURE;
  for (int page = 0; page < document.pages && outcome != INK_REPORT_FAILURE; page++)
    {
      InkReport own = run_page (setup, &document, task, page, error);

      outcome = own == INK_REPORT_SKIPPED ? outcome : own;
      if (document.pages > 1)
        g_prefix_error (error, _ ("Page %d: "), page + 1);
    }
  return outcome;
}

gboolean
ink_batch_run (const InkBatch *batch, const InkPlan *plan, InkReportFunc report, gpointer data,
               GError **error)
{
  Setup setup = { .batch = batch, .is_svg = g_str_equal (batch->format, "svg") };
  gboolean is_sound = set_up (&setup, report, data, error), goes_on = TRUE;
  G_GNUC_UNUSED g_autoptr (GimpProcedureConfig) config = setup.config;
  G_GNUC_UNUSED g_autofree char *recipe = setup.recipe;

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
      if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        break;

      g_autofree char *message =
          failure ? g_strdup_printf (_ ("“%s”: %s"), name, failure->message) : NULL;
      if (setup.remark)
        {
          g_autofree char *warning =
              g_strdup_printf (_ ("“%s”: %s"), name, g_steal_pointer (&setup.remark));

          report (INK_REPORT_WARNING, warning, data);
        }
      if (setup.effort)
        {
          g_autofree char *effort = g_steal_pointer (&setup.effort),
                          *note = g_strdup_printf (_ ("“%s”: %s"), name, effort);

          report (INK_REPORT_NOTE, note, data);
        }
      goes_on = report (outcome, message ? message : name, data);
    }
  return TRUE;
}
