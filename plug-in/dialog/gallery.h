#pragma once

#include "request.h"

/* Shows the request's first drawable in every look, and lets the user choose and change one. That
 * gives the request its filter, and a config that the caller frees. FALSE if they cancel. */
gboolean ink_gallery_run (InkRequest *request);
