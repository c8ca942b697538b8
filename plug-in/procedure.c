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

GimpValueArray *
ink_procedure_apply (GimpProcedure *procedure, GimpRunMode mode, const InkRequest *request)
{
  GimpItem *made;
  const char *remark;
  GError *error = NULL;

  if (!ink_run (request, &made, &remark, NULL, &error))
    return ink_procedure_fail (procedure, error);
  /* The dialog has shown it. */
  if (remark && mode != GIMP_RUN_INTERACTIVE)
    gimp_message (remark);
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();

  GimpValueArray *values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
  GIMP_VALUES_SET_ITEM (values, 1, made ? made : GIMP_ITEM (request->drawables[0]));
  GIMP_VALUES_SET_IMAGE (values, 2, request->image);
  return values;
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpRunMode mode, GimpImage *image, GimpDrawable **drawables,
     GimpProcedureConfig *config, gpointer entry)
{
  InkRequest request = { entry, image, drawables, config };
  gboolean is_first_visit = ink_arguments_are_fresh (config);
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
  return ink_procedure_apply (procedure, mode, &request);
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
ink_layer_procedure_new (GimpPlugIn *plug_in, const char *name, GimpRunImageFunc run_func,
                         gpointer data)
{
  GimpProcedure *procedure =
      gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_func, data, NULL);

  gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE
                                                      | GIMP_PROCEDURE_SENSITIVE_DRAWABLES);
  return procedure;
}

/* GIMP's search reads a procedure's description, and people look for a preset's name. */
static char *
description_with_presets (const InkEntry *entry)
{
  g_autoptr (GPtrArray) presets = ink_presets_of (entry);
  GString *text = g_string_new (_ (entry->description));
  guint count = 0;

  for (; count < presets->len && !((InkPreset *)presets->pdata[count])->path; count++)
    {
      g_autofree char *label = ink_preset_label (presets->pdata[count]);

      g_string_append_printf (text, count ? ", %s" : " (%s", label);
    }
  return g_string_free (g_string_append (text, count ? ")" : ""), FALSE);
}

GimpProcedure *
ink_procedure_new (GimpPlugIn *plug_in, const char *name, const InkEntry *entry)
{
  GimpProcedure *procedure = ink_layer_procedure_new (plug_in, name, run, (gpointer)entry);
  g_autofree char *description = description_with_presets (entry);

  ink_procedure_describe (procedure, entry->menu, ink_entry_title (entry), description);
  if (entry->selects)
    gimp_procedure_add_menu_path (procedure, "<Image>/Select");
  ink_arguments_add (procedure, entry);
  return procedure;
}
