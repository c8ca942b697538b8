#include "toon.h"
#include "operations.h"

typedef InkToonParams Params;

static const InkProperty properties[] = {
  { INK_SHARED ("levels", levels) },
  { INK_PROPERTY ("smoothing", INK_INTEGER, smoothing), .label = N_ ("Smoothing"),
    .help = N_ ("Texture smaller than about this many pixels gets no bands of its own"),
    .initial = 8, .max = 48, .slider_max = 32 },
  { INK_PROPERTY ("softness", INK_NUMBER, softness), .label = N_ ("Softness"),
    .help = N_ ("How gradually one band turns into the next"), .initial = 0.06, .max = 1 },
  { 0 },
};

const InkEntry ink_toon_operation = {
  .name = "toon",
  .title = N_ ("Toon Shading"),
  .description = N_ ("Paint the picture in a few flat tones, and keep its hues"),
  .categories = "artistic",
  .filter = &ink_toon,
  .properties = properties,
  .menu = INK_MENU_ARTISTIC,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER,
  .page = "looks",
};
