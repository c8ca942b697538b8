#pragma once

#include <libgimp/gimp.h>

/* FALSE if the user cancels. */
gboolean ink_batch_dialog_run (GimpProcedure *procedure, GimpProcedureConfig *config);
