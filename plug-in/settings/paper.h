/* The page that a request's SVG file has. */
#pragma once

#include "page.h"
#include "request.h"

InkPaper ink_request_paper (const InkRequest *request);
/* With the image's canvas on it. */
InkPage ink_request_page (const InkRequest *request);
