#include "look-groups.h"
#include "operations.h"

typedef InkColorDistortParams Params;

static const InkProperty properties[] = {
  INK_LEVELS_PROPERTY (levels, NULL),
  INK_DISTORT_PROPERTIES (, NULL, FALSE),
  { INK_PROPERTY ("threshold", INK_NUMBER, threshold), .label = N_ ("Threshold"),
    .help = N_ ("Color strays only where neighboring colors differ by more than this"),
    .initial = 0.1, .most = 2, .slider_most = 1 },
  INK_SEED_PROPERTY (0, NULL),
  { 0 },
};

const InkOperationInfo ink_color_distort_operation = {
  .name = "color-distort",
  .title = N_ ("Color Distortion"),
  .description = N_ ("Let color stray over its edges, as in a painting"),
  .categories = "artistic",
  .filter = &ink_color_distort,
  .properties = properties,
};
