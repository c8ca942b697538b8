/* Refusing a call before anything is changed. GIMP's own merging checks none of this. */
#pragma once

#include "request.h"

/* What no setting can mend. */
gboolean ink_check_drawables (const InkRequest *request, GError **error);
/* That, and whether the settings fit the drawables. */
gboolean ink_check_request (const InkRequest *request, GError **error);
