/* Refusing a call before anything is changed. GIMP's own merging checks none of this. */
#pragma once

#include "request.h"

/* Of a layer or a result; `is_analysed` if a filter has to look at all of it at once. */
gboolean ink_check_size (int width, int height, gboolean is_analysed, GError **error);
/* Whether the image and the drawables are there. It needs no filter. */
gboolean ink_check_targets (const InkRequest *request, GError **error);
/* What no setting can mend. */
gboolean ink_check_drawables (const InkRequest *request, GError **error);
/* That, and whether the settings fit the drawables. */
gboolean ink_check_request (const InkRequest *request, GError **error);
/* Whether the layers of an array of InkOutcome may grow as their results need. */
gboolean ink_check_growth (const InkRequest *request, GArray *outcomes, GError **error);
/* Against the limit that holds with the request's settings. It needs no image. */
gboolean ink_check_picture_size (const InkRequest *request, int width, int height, GError **error);
