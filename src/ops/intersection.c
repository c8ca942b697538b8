#include "intersection.h"
#include "groups.h"
#include "operations.h"

typedef InkIntersectionParams Params;

static const InkProperty properties[] = {
  { INK_PROPERTY ("distance", INK_NUMBER, distance), .label = N_ ("Distance"),
    .help = N_ ("How close the two depths must be, in the passes' own unit"), .initial = 0.01,
    .most = 1e6, .slider_most = 2, .slider_gamma = 3 },
  { INK_PROPERTY ("softness", INK_NUMBER, softness), .label = N_ ("Softness"),
    .help = N_ ("From a hard band at 0 to one that fades all the way at 1"), .most = 1 },
  INK_STYLE_PROPERTIES (INK_STYLE_OVERLAY, "white"),
  { 0 },
};

const InkOperationInfo ink_intersection_operation = {
  .name = "intersection",
  .title = N_ ("Intersection Foam"),
  .description = N_ ("Draw foam where two depth passes of one view meet"),
  .categories = "edge-detect",
  .filter = &ink_intersection,
  .properties = properties,
  .pads = { N_ ("Surface depth"), N_ ("Scene depth") },
};
