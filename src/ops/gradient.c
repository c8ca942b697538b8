#include "gradient.h"
#include "operations.h"

typedef InkGradientParams Params;

static const InkChoices derivatives = { "InkfacetDerivative",
                                        {
                                            { "forward", N_ ("Right and lower neighbors") },
                                            { "quad-fine", N_ ("2×2 blocks (fwidthFine)") },
                                            { "quad-coarse", N_ ("2×2 blocks (fwidthCoarse)") },
                                        } };

static const InkProperty properties[] = {
  { INK_PROPERTY ("derivative", INK_CHOICE, derivative), .label = N_ ("Derivative"),
    .help = N_ ("Which pixels are compared"), .choices = &derivatives },
  { INK_SHARED ("gain", gain), .initial = 3 },
  { INK_SHARED ("denoise", denoise) },
  { INK_SHARED ("response", response.curve) },
  { INK_SHARED ("midpoint", response.midpoint), .visible = "response {threshold, sigmoid}" },
  { INK_SHARED ("steepness", response.steepness), .visible = "response {sigmoid}" },
  { INK_SHARED ("style", style.mode) },
  { INK_SHARED ("ink", style.ink) },
  { .name = "preset" },
  { 0 },
};

const InkEntry ink_gradient_operation = {
  .name = "gradient",
  .title = N_ ("Gradient Edges"),
  .description =
      N_ ("Find edges as a shader does, from the differences between neighboring pixels"),
  .categories = "edge-detect",
  .filter = &ink_gradient,
  .properties = properties,
  .menu = INK_MENU_EDGE_DETECT,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS,
  .page = "edges",
  .histogram = { INK_HISTOGRAM_EDGES, .markers = { "midpoint" }, .steepness = "steepness",
                 .is_linear_when = "response {linear}", .is_step_when = "response {threshold}" },
};
