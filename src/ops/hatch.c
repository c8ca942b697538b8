#include "hatch.h"
#include "operations.h"

typedef InkHatchParams Params;

#define FOR_STROKES "pattern {strokes}"

static const InkChoices patterns = { "InkfacetHatchPattern",
                                     {
                                         { "strokes", N_ ("Strokes") },
                                         { "dither", N_ ("Dither") },
                                     } };

static const InkProperty properties[] = {
  { INK_PROPERTY ("pattern", INK_CHOICE, pattern), .label = N_ ("Pattern"),
    .help = N_ ("Strokes, or the ordered dots of a 1-bit screen"), .choices = &patterns },
  { INK_PROPERTY ("spacing", INK_NUMBER, spacing), .unit = INK_SCALED_PIXELS,
    .label = N_ ("Spacing"), .help = N_ ("From one stroke to the next, in pixels"), .initial = 5,
    .min = 2, .max = 200, .slider_max = 40, .slider_gamma = 1.5, .visible = FOR_STROKES },
  { INK_PROPERTY ("angle", INK_NUMBER, angle), .label = N_ ("Angle"),
    .help = N_ ("The first direction of the strokes, in degrees"), .initial = 40, .min = -180,
    .max = 180, .visible = FOR_STROKES },
  { INK_PROPERTY ("directions", INK_INTEGER, layers), .label = N_ ("Directions"),
    .help = N_ ("How many directions the darkest tones are hatched in"), .initial = 3, .min = 1,
    .max = INK_MAX_HATCH_LAYERS, .visible = FOR_STROKES },
  { INK_PROPERTY ("waver", INK_NUMBER, waver), .label = N_ ("Wobble"),
    .help = N_ ("From ruled strokes at 0 to a shaky hand at 1"), .initial = 0.3, .max = 1,
    .visible = FOR_STROKES },
  { INK_PROPERTY ("bend", INK_NUMBER, bend), .label = N_ ("Bend with the form"),
    .help = N_ ("How much the strokes curve over light and shade, as in an engraving"), .max = 1,
    .visible = FOR_STROKES },
  { INK_PROPERTY ("lightest", INK_NUMBER, lightest), .label = N_ ("Lightest shaded tone"),
    .help = N_ ("Tones lighter than this get no ink"), .initial = 1, .min = 0.01, .max = 1 },
  { INK_PROPERTY ("coverage", INK_NUMBER, coverage), .label = N_ ("Coverage"),
    .help = N_ ("The share of the paper that is covered where the picture is black"), .initial = 1,
    .max = 2, .slider_max = 1 },
  { INK_SHARED ("style", style.mode), .initial = INK_STYLE_INK_ON_WHITE },
  { INK_SHARED ("ink", style.ink) },
  { INK_SHARED ("width", style.nib.width) },
  { INK_SHARED ("antialias", style.nib.antialias) },
  { INK_SHARED ("seed", seed) },
  { INK_SHARED ("lift", lift), .initial = 0.6 },
  { INK_SHARED ("follow-scale", scale) },
  { .name = "preset" },
  INK_SUBJECT_ROWS (),
  { 0 },
};

const InkEntry ink_hatch_operation = {
  .name = "hatch",
  .title = N_ ("Hatching"),
  .description = N_ ("Shade the picture with layers of pen strokes"),
  .categories = "artistic",
  .filter = &ink_hatch,
  .properties = properties,
  .menu = INK_MENU_ARTISTIC,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS | INK_GIVES_LAYERS,
  .page = "looks",
};
