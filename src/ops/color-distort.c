#include "color-distort.h"
#include "operations.h"

typedef InkColorDistortParams Params;

static const InkProperty properties[] = {
  { INK_SHARED ("levels", levels) },
  { INK_PROPERTY ("reduction", INK_NUMBER, reduction), .unit = INK_SCALED_PIXELS,
    .label = N_ ("Coarseness"),
    .help = N_ ("Colors have the detail of a picture this many times smaller"), .initial = 4,
    .min = 1, .max = 64, .slider_max = 24 },
  { INK_PROPERTY ("stray-distance", INK_NUMBER, stray_distance), .unit = INK_SCALED_PIXELS,
    .label = N_ ("Color shift"), .help = N_ ("How far color strays, in pixels"), .initial = 7,
    .max = 128, .slider_max = 40 },
  { INK_PROPERTY ("wave-size", INK_INTEGER, wave_size), .unit = INK_SCALED_PIXELS,
    .label = N_ ("Wave size"), .help = N_ ("The length of the waves that it strays in, in pixels"),
    .initial = 24, .min = 2, .max = 2000, .slider_max = 200, .slider_gamma = 2 },
  { INK_PROPERTY ("threshold", INK_NUMBER, threshold), .label = N_ ("Threshold"),
    .help = N_ ("Color strays only where neighboring colors differ by more than this"),
    .initial = 0.1, .max = 2, .slider_max = 1 },
  { INK_SHARED ("seed", seed) },
  { INK_SHARED ("lift", lift) },
  { INK_UNREAD ("follow-scale") },
  { .name = "preset" },
  INK_SUBJECT_ROWS (),
  { 0 },
};

const InkEntry ink_color_distort_operation = {
  .name = "color-distort",
  .title = N_ ("Color Distortion"),
  .description = N_ ("Let color stray over its edges, as in a painting"),
  .categories = "artistic",
  .filter = &ink_color_distort,
  .properties = properties,
  .menu = INK_MENU_ARTISTIC,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER,
  .page = "looks",
};
