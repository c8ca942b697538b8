#include "procedure.h"

#include "dialog/dialog.h"
#include "run/checks.h"
#include "run/run.h"
#include "settings/arguments.h"
#include "settings/last-inputs.h"
#include "settings/lengths.h"
#include "settings/presets.h"

#include <glib/gi18n-lib.h>

GimpValueArray *
ink_procedure_fail (GimpProcedure *procedure, GError *error)
{
  GimpPDBStatusType status = GIMP_PDB_EXECUTION_ERROR;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT))
    status = GIMP_PDB_CALLING_ERROR;
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    status = GIMP_PDB_CANCEL;
  return gimp_procedure_new_return_values (procedure, status, error);
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpRunMode mode, GimpImage *image, GimpDrawable **drawables,
     GimpProcedureConfig *config, gpointer entry)
{
  InkRequest request = { entry, image, drawables, config };
  gboolean is_first_visit = ink_arguments_are_fresh (config);
  GimpItem *made;
  const char *remark;
  GError *error = NULL;

  ink_arguments_restore_colors (entry, config);
  if (!ink_preset_apply_argument (entry, config, &error))
    return ink_procedure_fail (procedure, error);
  if (mode != GIMP_RUN_NONINTERACTIVE)
    ink_recall_inputs (&request);
  if (!ink_check_drawables (&request, &error) || !ink_lengths_settle (&request, &error))
    return ink_procedure_fail (procedure, error);
  if (mode == GIMP_RUN_INTERACTIVE && !ink_dialog_run (procedure, &request, is_first_visit))
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, NULL);
  if (mode == GIMP_RUN_INTERACTIVE)
    ink_remember_inputs (&request);
  /* The dialog's Reset has cleared the mark. */
  ink_arguments_keep_colors (config);
  if (!ink_run (&request, &made, &remark, NULL, &error))
    return ink_procedure_fail (procedure, error);
  /* The dialog has shown it. */
  if (remark && mode != GIMP_RUN_INTERACTIVE)
    gimp_message (remark);
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();

  GimpValueArray *values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
  GIMP_VALUES_SET_ITEM (values, 1, made ? made : GIMP_ITEM (drawables[0]));
  GIMP_VALUES_SET_IMAGE (values, 2, image);
  return values;
}

void
ink_procedure_describe (GimpProcedure *procedure, const char *menu, const char *title,
                        const char *description)
{
  /* Translators: a menu entry that opens a dialog. */
  g_autofree char *label = g_strdup_printf (_ ("%s..."), title);

  gimp_procedure_set_menu_label (procedure, label);
  gimp_procedure_add_menu_path (procedure, menu);
  gimp_procedure_set_documentation (procedure, description, description,
                                    gimp_procedure_get_name (procedure));
  gimp_procedure_set_attribution (procedure, "The Inkfacet project", "GPL-3.0-or-later", "2026");
}

GimpProcedure *
ink_file_procedure_new (GimpPlugIn *plug_in, const char *name, GimpRunFunc run_func)
{
  GimpProcedure *procedure =
      gimp_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_func, NULL, NULL);

  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  gimp_procedure_add_enum_argument (procedure, "run-mode", _ ("Run mode"),
                                    _ ("Whether to show a dialog"), GIMP_TYPE_RUN_MODE,
                                    GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);
  return procedure;
}

GimpProcedure *
ink_procedure_new (GimpPlugIn *plug_in, const char *name, const InkEntry *entry)
{
  GimpProcedure *procedure = gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                                       run, (gpointer)entry, NULL);

  gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE
                                                      | GIMP_PROCEDURE_SENSITIVE_DRAWABLES);
  ink_procedure_describe (procedure, entry->menu, ink_entry_title (entry),
                          gegl_operation_get_key (ink_entry_operation (entry), "description"));
  if (entry->selects)
    gimp_procedure_add_menu_path (procedure, "<Image>/Select");
  ink_arguments_add (procedure, entry);
  return procedure;
}
