#include "sigmoid.h"
#include "groups.h"
#include "operations.h"

typedef InkSigmoidParams Params;

static const InkProperty properties[] = {
  INK_SIGMOID_PROPERTIES (midpoint, steepness, NULL, NULL),
  { 0 },
};

const InkOperationInfo ink_sigmoid_operation = {
  .name = "sigmoid",
  .title = N_ ("Sigmoid"),
  .description = N_ ("A soft threshold on each color channel"),
  .categories = "color",
  .filter = &ink_sigmoid,
  .properties = properties,
};
