#include "batch.h"

#include "errors.h"
#include "formats.h"
#include "plan.h"
#include "run/run.h"
#include "settings/guess.h"
#include "settings/presets.h"
#ifdef INKFACET_HAS_OPENEXR
#include "exr/import.h"
#endif

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

typedef struct
{
  const InkEntry *entry;
  GimpProcedureConfig *config;
  const char *format;
  gboolean is_svg, overwrite;
} Setup;

void
ink_batch_clear (InkBatch *batch)
{
  g_free (batch->filter);
  g_free (batch->preset);
  g_strfreev (batch->settings);
  g_strfreev (batch->files);
  g_free (batch->output);
  g_free (batch->format);
}

static gboolean
set_up (const InkBatch *batch, Setup *setup, GError **error)
{
  static const char *const formats[] = { INK_BATCH_FORMATS, NULL };

  *setup = (Setup){ ink_catalogue_find (batch->filter ? batch->filter : ""), NULL,
                    batch->format ? batch->format : "png", g_strcmp0 (batch->format, "svg") == 0,
                    batch->overwrite };
  if (!setup->entry)
    return ink_refuse (error, _ ("There is no filter “%s”."), batch->filter ? batch->filter : "");
  if (!g_strv_contains (formats, setup->format))
    {
      g_autofree char *known = g_strjoinv (", ", (char **)formats);

      return ink_refuse (error, _ ("There is no format “%s”. There are: %s."), setup->format,
                         known);
    }
  if (setup->is_svg && !ink_entry_gives (setup->entry, INK_RESULT_PATHS))
    return ink_refuse (error, _ ("This filter draws no paths, so it cannot write an SVG file."));
  if (!batch->output)
    return ink_refuse (error, _ ("No output folder is given."));

  g_autofree char *name = g_strconcat (INK_PROCEDURE_PREFIX, setup->entry->name, NULL);
  setup->config = gimp_procedure_create_config (gimp_pdb_lookup_procedure (gimp_get_pdb (), name));
  g_object_set (setup->config, "result", setup->is_svg ? "paths" : "replace", NULL);
  if (!ink_preset_apply (setup->entry, batch->preset && *batch->preset ? batch->preset : NULL,
                         setup->config, error))
    return FALSE;
  for (char **setting = batch->settings; setting && *setting; setting++)
    {
      g_auto (GStrv) parts = g_strsplit (*setting, "=", 2);

      if (g_strv_length (parts) != 2)
        return ink_refuse (error, _ ("“%s” is not of the form name=value."), *setting);
      if (!ink_setting_apply (setup->entry, g_strstrip (parts[0]), g_strstrip (parts[1]),
                              setup->config, error))
        return FALSE;
    }
  return TRUE;
}

static GimpImage *
load (const Setup *setup, GFile *file, GError **error)
{
  g_autoptr (GFileInputStream) readable = g_file_read (file, NULL, error);
  GimpImage *image = NULL;

  if (!readable)
    return NULL;
#ifdef INKFACET_HAS_OPENEXR
  if (setup->entry->inputs[0].likely_name
      && g_regex_match_simple ("\\.exr$", g_file_peek_path (file), G_REGEX_CASELESS | G_REGEX_RAW,
                               0))
    return ink_exr_import (file, error);
#endif
  image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);
  if (!image)
    (void)ink_refuse (error, _ ("GIMP cannot open it: %s"),
                      gimp_pdb_get_last_error (gimp_get_pdb ()));
  return image;
}

/* Several of GIMP's exporters take a cut-off file for a success, and others do not say why they
 * failed. A disk that has filled up takes no further block either. */
static gboolean
write_picture (GimpImage *image, GFile *target, GError **error)
{
  static const char block[4096];
  g_autofree char *problem = gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, target, NULL)
                                 ? NULL
                                 : g_strdup (gimp_pdb_get_last_error (gimp_get_pdb ()));
  g_autofree char *probe = g_strconcat (g_file_peek_path (target), "-room", NULL);
  g_autoptr (GError) full = NULL;

  if (!g_file_set_contents (probe, block, sizeof block, &full))
    g_set_str (&problem, full->message);
  g_unlink (probe);
  return !problem || ink_refuse_file (error, _ ("The result cannot be written: %s"), problem);
}

static gboolean
filter_and_write (const Setup *setup, GimpImage *image, GFile *target, GError **error)
{
  GimpItem *made;

  gimp_image_undo_disable (image);
  gimp_image_policy_rotate (image, FALSE);
  /* The ink's colour must not be lost to a palette, or to grey. */
  if (gimp_image_get_base_type (image) != GIMP_RGB)
    gimp_image_convert_rgb (image);
  gimp_selection_none (image);

  GimpDrawable *layers[] = {
    GIMP_DRAWABLE (gimp_image_merge_visible_layers (image, GIMP_CLIP_TO_IMAGE)), NULL
  };
  InkRequest request = { setup->entry, image, layers, setup->config };

  if (layers[0])
    ink_guess_inputs (&request, FALSE);
  g_object_set (setup->config, "svg-file", setup->is_svg ? target : NULL, NULL);
  return ink_run (&request, &made, error)
         && (setup->is_svg || write_picture (image, target, error));
}

/* The result gets its name only when it is whole, so what has its name can be skipped next time. */
static gboolean
run_task (const Setup *setup, const InkTask *task, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (task->output),
                  *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA1, task->input, -1);
  g_autofree char *partial_name = g_strdup_printf (".inkfacet-%.16s.%s", digest, setup->format);
  g_autoptr (GFile) input = g_file_new_for_path (task->input),
                    output = g_file_new_for_path (task->output);
  g_autoptr (GFile) partial = g_file_new_build_filename (folder, partial_name, NULL);

  if (task->hits_input)
    return ink_refuse (
        error, _ ("Its result would overwrite an input. Choose another output folder or format."));

  GimpImage *image = load (setup, input, error);
  if (!image)
    return FALSE;

  gboolean done =
      filter_and_write (setup, image, partial, error)
      && g_file_move (partial, output, setup->overwrite ? G_FILE_COPY_OVERWRITE : G_FILE_COPY_NONE,
                      NULL, NULL, NULL, error);
  gimp_image_delete (image);
  g_file_delete (partial, NULL, NULL);
  return done;
}

static void
run_tasks (const Setup *setup, GArray *tasks, InkReportFunc report, gpointer data)
{
  for (guint i = 0; i < tasks->len; i++)
    {
      const InkTask *task = &g_array_index (tasks, InkTask, i);
      gboolean is_done =
          !setup->overwrite && !task->hits_input && g_file_test (task->output, G_FILE_TEST_EXISTS);
      g_autofree char *name = g_filename_display_name (task->input);
      g_autofree char *progress =
          g_strdup_printf (is_done ? _ ("[%u/%u] %s: skipped, its result exists") : "[%u/%u] %s",
                           i + 1, tasks->len, name);
      g_autoptr (GError) error = NULL;

      report (INK_REPORT_PROGRESS, progress, data);
      gimp_progress_init (progress);
      if (!is_done && !run_task (setup, task, &error))
        {
          g_autofree char *message = g_strdup_printf (_ ("“%s”: %s"), name, error->message);

          report (INK_REPORT_FAILURE, message, data);
        }
      gimp_progress_update ((i + 1.0) / tasks->len);
    }
}

gboolean
ink_batch_run (const InkBatch *batch, InkReportFunc report, gpointer data, GError **error)
{
  Setup setup;
  gboolean is_sound = set_up (batch, &setup, error);
  G_GNUC_UNUSED g_autoptr (GimpProcedureConfig) config = setup.config;
  g_autoptr (GArray) tasks =
      is_sound ? ink_plan_new (batch->files, batch->output, setup.format) : NULL;

  if (!is_sound)
    return FALSE;
  if (!tasks->len)
    return ink_refuse (error, _ ("There are no pictures to work on."));
  if (g_mkdir_with_parents (batch->output, 0777) != 0)
    return ink_refuse (error, _ ("The output folder cannot be made: %s"), g_strerror (errno));

  /* A bad file is ours to report; GIMP would open a window for each. */
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  run_tasks (&setup, tasks, report, data);
  return TRUE;
}
