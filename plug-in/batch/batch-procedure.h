#pragma once

#include "procedure.h"

#define INK_BATCH INK_PROCEDURE_PREFIX "batch"

GimpProcedure *ink_batch_procedure_new (GimpPlugIn *plug_in);
