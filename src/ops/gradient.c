#include "gradient.h"
#include "groups.h"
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
  INK_STRENGTH_PROPERTIES (3),
  INK_STYLE_PROPERTIES (INK_STYLE_WHITE_ON_BLACK, "black"),
  { 0 },
};

const InkOperationInfo ink_gradient_operation = {
  .name = "gradient",
  .title = N_ ("Gradient Edges"),
  .description =
      N_ ("Find edges as a shader does, from the differences between neighboring pixels"),
  .categories = "edge-detect",
  .filter = &ink_gradient,
  .properties = properties,
};
