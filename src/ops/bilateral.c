#include "bilateral.h"
#include "operations.h"

typedef InkBilateralParams Params;

static const InkProperty properties[] = {
  { INK_PROPERTY ("radius", INK_INTEGER, radius), .label = N_ ("Radius"),
    .help = N_ ("How many pixels the square window reaches to each side"),
    .initial = INK_BILATERAL_RADIUS, .max = INK_BILATERAL_MAX_RADIUS, .slider_max = 32 },
  { INK_PROPERTY ("sigma-space", INK_NUMBER, sigma_space), .label = N_ ("Spread"),
    .help = N_ ("How slowly a neighbor's weight falls with its distance, in pixels"),
    .initial = INK_BILATERAL_SIGMA_SPACE, .max = 1000, .slider_max = 30 },
  { INK_PROPERTY ("sigma-range", INK_NUMBER, sigma_range), .label = N_ ("Color tolerance"),
    .help = N_ ("Colors that differ by much more than this are not mixed"),
    .initial = INK_BILATERAL_SIGMA_RANGE, .max = 100, .slider_max = 1, .slider_gamma = 2 },
  { INK_PROPERTY ("fast", INK_SWITCH, fast), .label = N_ ("Fast"),
    .help =
        N_ ("Look at only some of the window's pixels, so that a large radius takes no longer") },
  { .name = "preset" },
  { 0 },
};

const InkEntry ink_bilateral_operation = {
  .name = "bilateral",
  .title = N_ ("Bilateral Blur"),
  .description = N_ ("Smooth grain and texture, and keep edges sharp"),
  .categories = "blur",
  .filter = &ink_bilateral,
  .properties = properties,
  .menu = INK_MENU_BLUR,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER,
  .page = "edges",
};
