/* File > Open Render Passes. */
#include "open-passes-procedure.h"

#include "dialog/open-choice.h"
#include "import.h"

#include <glib/gi18n-lib.h>

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer unused)
{
  g_autoptr (GFile) file = NULL;
  g_auto (GStrv) more = NULL;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  GimpRunMode mode;
  GError *error = NULL;

  g_object_get (config, "run-mode", &mode, "file", &file, "more-files", &more, NULL);
  if (mode == GIMP_RUN_INTERACTIVE && !ink_choose_exr (file, files))
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, NULL);
  if (mode != GIMP_RUN_INTERACTIVE && file)
    g_ptr_array_add (files, g_object_ref (file));
  for (char **name = more; mode != GIMP_RUN_INTERACTIVE && name && *name; name++)
    g_ptr_array_add (files, g_file_parse_name (*name));
  if (!files->len)
    return ink_procedure_fail (
        procedure,
        g_error_new_literal (G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, _ ("No file is given.")));
  g_object_set (config, "file", files->pdata[0], NULL);
  gimp_progress_init_printf (_ ("Opening “%s”"), gimp_file_get_utf8_name (files->pdata[0]));

  GimpImage *image = ink_exr_import (files, files->len > 1, &error);
  if (!image)
    return ink_procedure_fail (procedure, error);
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (image);

  GimpValueArray *values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
  GIMP_VALUES_SET_IMAGE (values, 1, image);
  return values;
}

GimpProcedure *
ink_open_passes_procedure_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure = ink_file_procedure_new (plug_in, INK_OPEN_PASSES, run);

  ink_procedure_describe (procedure, "<Image>/File/[Open]", _ ("Open Render Passes"),
                          _ ("Open an OpenEXR file with one layer for each render pass"));
  gimp_procedure_add_file_argument (procedure, "file", _ ("File"), _ ("The OpenEXR file"),
                                    GIMP_FILE_CHOOSER_ACTION_ANY, TRUE, NULL, G_PARAM_READWRITE);
  gimp_procedure_add_string_array_argument (
      procedure, "more-files", _ ("More files"),
      _ ("The paths of further files with passes of the same render"),
      G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
  gimp_procedure_add_image_return_value (procedure, "image", _ ("Image"), _ ("The new image"),
                                         FALSE, G_PARAM_READWRITE);
  return procedure;
}
