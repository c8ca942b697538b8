#include "look-groups.h"
#include "operations.h"

typedef InkHatchParams Params;

const InkChoices ink_pattern_choices = { "InkfacetHatchPattern",
                                         {
                                             { "strokes", N_ ("Strokes") },
                                             { "dither", N_ ("Dither") },
                                         } };

static const InkProperty properties[] = {
  INK_HATCH_PROPERTIES (, NULL, "pattern {strokes}", FALSE, 1, 1),
  INK_THIN_LINE_PROPERTIES (INK_STYLE_INK_ON_WHITE, 0),
  INK_SEED_PROPERTY (0, NULL),
  { 0 },
};

const InkOperationInfo ink_hatch_operation = {
  .name = "hatch",
  .title = N_ ("Hatching"),
  .description = N_ ("Shade the picture with layers of pen strokes"),
  .categories = "artistic",
  .filter = &ink_hatch,
  .properties = properties,
};
