#include "canny.h"
#include "blur.h"
#include "groups.h"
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
  { INK_PROPERTY ("sigma", INK_NUMBER, sigma), .label = N_ ("Smoothing"),
    .help = N_ ("Features smaller than about this many pixels are passed over"), .initial = 2,
    .most = INK_BLUR_MOST_SIGMA, .slider_most = 12, .slider_gamma = 1.5,
    .feeds = INK_FEEDS (INK_CANNY_RIDGES) },
  { INK_PROPERTY ("auto", INK_SWITCH, automatic), .label = N_ ("Automatic thresholds"),
    .help = N_ ("Take the thresholds from the layer's own contrast"), .initial = TRUE,
    .feeds = INK_FEEDS (INK_CANNY_LINES) },
  INK_DETAIL_PROPERTY (INK_CANNY_LINES, "auto"),
  { INK_PROPERTY ("low", INK_NUMBER, low), .label = N_ ("Low threshold"),
    .help = N_ ("A line goes on while its step in tone is at least this high"), .initial = 0.1,
    .most = 10, .slider_most = 1, .slider_gamma = 2, .visible = "! auto",
    .feeds = INK_FEEDS (INK_CANNY_LINES) },
  { INK_PROPERTY ("high", INK_NUMBER, high), .label = N_ ("High threshold"),
    .help = N_ ("A line starts where its step in tone is at least this high"), .initial = 0.2,
    .most = 10, .slider_most = 1, .slider_gamma = 2, .visible = "! auto",
    .feeds = INK_FEEDS (INK_CANNY_LINES) },
  INK_THIN_LINE_PROPERTIES (INK_STYLE_WHITE_ON_BLACK, 0),
  INK_TOLERANCE_PROPERTY (0.4),
  { INK_PROPERTY ("view", INK_CHOICE, view), .label = N_ ("Show"),
    .help = N_ ("The result, or a stage on the way to it"), .choices = &views },
  { 0 },
};

const InkOperationInfo ink_canny_operation = {
  .name = "canny",
  .title = N_ ("Canny"),
  .description = N_ ("Find thin, connected edges in color and transparency"),
  .categories = "edge-detect",
  .filter = &ink_canny,
  .properties = properties,
};
