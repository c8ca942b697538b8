#pragma once

#include "procedure.h"

#define INK_OPEN_PASSES INK_PROCEDURE_PREFIX "open-passes"

GimpProcedure *ink_open_passes_procedure_new (GimpPlugIn *plug_in);
