#include "look-groups.h"
#include "operations.h"

typedef InkToonParams Params;

static const InkProperty properties[] = {
  INK_LEVELS_PROPERTY (levels, NULL),
  INK_TOON_PROPERTIES (, NULL, FALSE),
  { 0 },
};

const InkOperationInfo ink_toon_operation = {
  .name = "toon",
  .title = N_ ("Toon Shading"),
  .description = N_ ("Paint the picture in a few flat tones, and keep its hues"),
  .categories = "artistic",
  .filter = &ink_toon,
  .properties = properties,
};
