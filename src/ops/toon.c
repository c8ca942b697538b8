#include "toon.h"
#include "operations.h"

typedef InkToonParams Params;

#define FOR_STEPS "colors {0} & ! palette"
#define FOR_FLAT "! colors {0} | palette"

static const InkProperty properties[] = {
  { INK_SHARED ("levels", levels), .also_needs = FOR_STEPS },
  { INK_PROPERTY ("smoothing", INK_INTEGER, flat.smoothing), .label = N_ ("Smoothing"),
    .help = N_ ("Texture smaller than about this many pixels gets no bands of its own"),
    .initial = 8, .max = 48, .slider_max = 32 },
  { INK_PROPERTY ("softness", INK_NUMBER, softness), .label = N_ ("Softness"),
    .help = N_ ("How gradually one band turns into the next"), .initial = 0.06, .max = 1 },
  { INK_SHARED ("colors", flat.palette.colors), .leads = TRUE },
  { INK_SHARED ("palette", flat.palette.given), .leads = TRUE },
  { INK_SHARED ("lift", flat.lift) },
  { INK_SHARED ("follow-scale", scale) },
  { .name = "detail-mask", .also_needs = FOR_FLAT },
  { .name = "mask-from-selection", .also_needs = FOR_FLAT },
  { INK_SHARED ("mask-strength", flat.mask_strength), .also_needs = FOR_FLAT },
  { .name = "page", .also_needs = FOR_FLAT },
  { .name = "margin", .also_needs = FOR_FLAT },
  { .name = "preset" },
  INK_SUBJECT_ROWS (),
  { INK_SHARED ("pinned", flat.palette.pinned), .also_needs = FOR_FLAT },
  { INK_SHARED ("flat-art", flat.keeps_flat_art), .also_needs = "! colors {0} & ! palette" },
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
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_PATHS | INK_GIVES_LAYERS,
  .page = "looks",
  .reads_selection_when = "mask-from-selection",
};
