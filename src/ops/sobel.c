#include "sobel.h"
#include "operations.h"

typedef InkSobelParams Params;

static const InkChoices kernels = { "InkfacetSobelKernel",
                                    {
                                        { "sobel", N_ ("Sobel") },
                                        { "scharr", N_ ("Scharr") },
                                        { "prewitt", N_ ("Prewitt") },
                                    } };

static const InkChoices directions = { "InkfacetSobelDirection",
                                       {
                                           { "both", N_ ("Both") },
                                           { "horizontal", N_ ("Horizontal change") },
                                           { "vertical", N_ ("Vertical change") },
                                       } };

static const InkChoices sources = { "InkfacetSobelSource",
                                    {
                                        { "color", N_ ("Color") },
                                        { "luminance", N_ ("Luminance") },
                                        { "per-channel", N_ ("Each channel") },
                                    } };

static const InkProperty properties[] = {
  { INK_PROPERTY ("kernel", INK_CHOICE, kernel), .label = N_ ("Kernel"),
    .help = N_ ("Scharr's is the most even in all directions"), .choices = &kernels },
  { INK_PROPERTY ("direction", INK_CHOICE, direction), .label = N_ ("Direction"),
    .help = N_ ("Horizontal change finds vertical edges, and the other way round"),
    .choices = &directions },
  { INK_PROPERTY ("source", INK_CHOICE, source), .label = N_ ("Edges from"),
    .help = N_ ("One edge from color or from luminance, or one for each of red, green and blue"),
    .choices = &sources },
  { INK_PROPERTY ("direction-as-hue", INK_SWITCH, direction_as_hue),
    .label = N_ ("Show direction as hue"),
    .help = N_ ("Color each edge by its angle: red when vertical, cyan when horizontal"),
    .visible = "! source {per-channel}", .for_histogram = "false" },
  { INK_SHARED ("gain", gain), .initial = 2 },
  { INK_SHARED ("denoise", denoise) },
  { INK_SHARED ("response", response.curve) },
  { INK_SHARED ("midpoint", response.midpoint), .visible = "response {threshold, sigmoid}" },
  { INK_SHARED ("steepness", response.steepness), .visible = "response {sigmoid}" },
  { INK_SHARED ("style", style.mode) },
  { INK_SHARED ("ink", style.ink) },
  { .name = "preset" },
  { 0 },
};

const InkEntry ink_sobel_operation = {
  .name = "sobel",
  .title = N_ ("Sobel Edges"),
  .description = N_ ("Find soft edges with a Sobel, Scharr or Prewitt kernel"),
  .categories = "edge-detect",
  .filter = &ink_sobel,
  .properties = properties,
  .menu = INK_MENU_EDGE_DETECT,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS,
  .page = "edges",
  .histogram = { INK_HISTOGRAM_EDGES, .markers = { "midpoint" }, .steepness = "steepness",
                 .is_linear_when = "response {linear}", .is_step_when = "response {threshold}" },
};
