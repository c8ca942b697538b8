#pragma once

#include "procedure.h"

#define INK_GALLERY INK_PROCEDURE_PREFIX "gallery"

GimpProcedure *ink_gallery_procedure_new (GimpPlugIn *plug_in);
