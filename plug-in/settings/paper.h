/* The page that a request's SVG file has, and lengths in its units. */
#pragma once

#include "page.h"
#include "request.h"

InkPaper ink_request_paper (const InkRequest *request);
/* With the image's canvas on it. */
InkPage ink_request_page (const InkRequest *request);

/* Reads a number that ends in mm, cm, in or pt. */
gboolean ink_length_parse (const char *text, double *millimetres);
/* In the unit of a row that is a length, for the request's first drawable. */
double ink_length_for_row (const InkRequest *request, const InkProperty *row, double millimetres);
