/* A filter's procedure. */
#pragma once

#include "request.h"

#include <libgimp/gimp.h>

GimpProcedure *ink_procedure_new (GimpPlugIn *plug_in, const char *name, const InkEntry *entry);

/* One that works on the selected layers. */
GimpProcedure *ink_layer_procedure_new (GimpPlugIn *plug_in, const char *name, GimpRunImageFunc run,
                                        gpointer data);
/* Runs the request, and gives such a procedure's return values. */
GimpValueArray *ink_procedure_apply (GimpProcedure *procedure, GimpRunMode mode,
                                     const InkRequest *request);
/* A procedure that needs no image. It has the argument `run-mode`. */
GimpProcedure *ink_file_procedure_new (GimpPlugIn *plug_in, const char *name, GimpRunFunc run);
void ink_procedure_describe (GimpProcedure *procedure, const char *menu, const char *title,
                             const char *description);
/* Takes the error, and gives a bad call, a cancel and a failure each their own status. */
GimpValueArray *ink_procedure_fail (GimpProcedure *procedure, GError *error);
