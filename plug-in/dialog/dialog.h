#pragma once

#include "request.h"

/* Lets the user change the request's config. FALSE if they cancel. The image is not touched. */
gboolean ink_dialog_run (GimpProcedure *procedure, const InkRequest *request,
                         gboolean is_first_visit);
