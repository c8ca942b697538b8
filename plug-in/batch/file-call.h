/* Calling GIMP's loaders and exporters with their arguments. */
#pragma once

#include <libgimp/gimp.h>

/* The defaults, for a call without a dialog. NULL if GIMP lacks the procedure. */
static inline GimpProcedureConfig *
ink_call_new (const char *name)
{
  GimpProcedure *procedure = gimp_pdb_lookup_procedure (gimp_get_pdb (), name);
  GimpProcedureConfig *call = procedure ? gimp_procedure_create_config (procedure) : NULL;

  if (call)
    g_object_set (call, "run-mode", GIMP_RUN_NONINTERACTIVE, NULL);
  return call;
}

/* `image` takes the first value, and may be NULL. */
static inline gboolean
ink_call_run (GimpProcedureConfig *call, GimpImage **image)
{
  GimpValueArray *values =
      gimp_procedure_run_config (gimp_procedure_config_get_procedure (call), call);
  gboolean done = GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS;

  if (image)
    *image = done ? GIMP_VALUES_GET_IMAGE (values, 1) : NULL;
  gimp_value_array_unref (values);
  return done;
}
