/* How much darker than its paper each pixel of a scan or drawing is. */
#pragma once

#include "analysis.h"
#include "line-map.h"

/* The weights run from 0 on paper to 255, however the paper is lit. Light strokes on a dark
 * ground, and strokes of any colour on a clear one, count as dark. */
INK_DECLARE_ANALYSIS (darkness, InkLineMap, InkNoSettings)
