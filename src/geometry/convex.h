#pragma once

#include "predicates.h"

/* The corners of the convex hull, with a positive orientation; one or two if the points span no
 * area. Sorts the points. */
InkPoints ink_convex_hull (InkJob *job, InkPoint *points, gsize count);
