#include "sigmoid.h"
#include "operations.h"

typedef InkSigmoidParams Params;

static const InkProperty properties[] = {
  { INK_SHARED ("midpoint", midpoint) },
  { INK_SHARED ("steepness", steepness) },
  { .name = "preset" },
  { 0 },
};

const InkEntry ink_sigmoid_operation = {
  .name = "sigmoid",
  .title = N_ ("Sigmoid"),
  .description = N_ ("A soft threshold on each color channel"),
  .categories = "color",
  .filter = &ink_sigmoid,
  .properties = properties,
  .menu = INK_MENU_EDGE_DETECT,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS,
  .page = "edges",
  .histogram = { INK_HISTOGRAM_TONES, .markers = { "midpoint" }, .steepness = "steepness" },
};
