#include "canny.h"
#include "blur.h"
#include "operations.h"

typedef InkCannyParams Params;

static const InkChoices views = { "InkfacetCannyView",
                                  {
                                      { "result", N_ ("Final lines") },
                                      { "smoothed", N_ ("Smoothed picture") },
                                      { "gradient", N_ ("Gradient") },
                                      { "thinned", N_ ("Thinned gradient") },
                                  } };

static const InkProperty properties[] = {
  { INK_PROPERTY ("sigma", INK_NUMBER, edges.ridges.sigma), .unit = INK_PIXELS,
    .label = N_ ("Smoothing"),
    .help = N_ ("Features smaller than about this many pixels are passed over"), .initial = 2,
    .max = INK_BLUR_MAX_SIGMA, .slider_max = 12, .slider_gamma = 1.5 },
  { INK_PROPERTY ("auto", INK_SWITCH, edges.automatic), .label = N_ ("Automatic thresholds"),
    .help = N_ ("Take the thresholds from the layer's own contrast"), .initial = TRUE },
  { INK_SHARED ("detail", edges.detail), .visible = "auto" },
  { INK_PROPERTY ("low", INK_NUMBER, edges.low), .label = N_ ("Low threshold"),
    .help = N_ ("A line goes on while its step in tone is at least this high"), .initial = 0.1,
    .max = 10, .slider_max = 1, .slider_gamma = 2, .visible = "! auto" },
  { INK_PROPERTY ("high", INK_NUMBER, edges.high), .label = N_ ("High threshold"),
    .help = N_ ("A line starts where its step in tone is at least this high"), .initial = 0.2,
    .max = 10, .slider_max = 1, .slider_gamma = 2, .visible = "! auto" },
  { INK_SHARED ("style", style.mode) },
  { INK_SHARED ("ink", style.ink) },
  { INK_SHARED ("width", style.nib.width) },
  { INK_SHARED ("antialias", style.nib.antialias) },
  { INK_SHARED ("tolerance", tolerance) },
  { INK_PROPERTY ("view", INK_CHOICE, view), .label = N_ ("Show"),
    .help = N_ ("The result, or a stage on the way to it"), .choices = &views,
    .for_histogram = "thinned" },
  { .name = "page" },
  { .name = "margin" },
  { .name = "preset" },
  { 0 },
};

const InkEntry ink_canny_operation = {
  .name = "canny",
  .title = N_ ("Canny"),
  .description = N_ ("Find thin, connected edges in color and transparency"),
  .categories = "edge-detect",
  .filter = &ink_canny,
  .properties = properties,
  .menu = INK_MENU_EDGE_DETECT,
  .results =
      INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS | INK_GIVES_PATHS | INK_GIVES_LAYERS,
  .page = "edges",
  .histogram = { INK_HISTOGRAM_CRESTS, .markers = { "low", "high" }, .automatic = "auto" },
};
