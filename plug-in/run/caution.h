/* What a result would cost the user, though it can be had. */
#pragma once

#include "request.h"

/* NULL if nothing. The request has passed its checks. */
const char *ink_request_caution (const InkRequest *request);
/* Sets a result that leaves the layer's pixels as they are. */
void ink_request_keep_layer (const InkRequest *request);
