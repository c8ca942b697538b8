#include "pen-shading.h"
#include "operations.h"

typedef InkPenShadingParams Params;

static const InkChoices methods = { "InkfacetShadingMethod",
                                    {
                                        { "hatch", N_ ("Straight hatching") },
                                        { "flow", N_ ("Strokes along the form") },
                                        { "stipple", N_ ("Dots") },
                                        { "one-line", N_ ("One line") },
                                    } };

static const InkProperty properties[] = {
  { INK_PROPERTY ("method", INK_CHOICE, work.method), .label = N_ ("Method"),
    .help = N_ ("What the tones are made of"), .choices = &methods },
  { INK_PROPERTY ("pens", INK_INTEGER, work.separation.pens), .label = N_ ("Pens"),
    .help = N_ ("Each has a color, and a layer in the SVG file"), .initial = 1, .min = 1,
    .max = INK_MAX_PENS },
  { INK_PROPERTY ("pen-width", INK_NUMBER, work.pen_width), .unit = INK_SCALED_PIXELS,
    .label = N_ ("Pen width"),
    .help = N_ ("In pixels; at 0 it follows the picture's size, as 0.4 mm on A4"),
    .max = INK_MAX_LINE_WIDTH, .slider_max = 20, .slider_gamma = 1.5 },
  { INK_PROPERTY ("outlines", INK_SWITCH, work.has_outlines), .label = N_ ("Outlines"),
    .help = N_ ("Draw the lines around things too, on a layer of their own") },
  { INK_SHARED ("seed", work.seed) },
  { INK_SHARED ("detail", work.detail), .initial = 0.55, .advanced = TRUE },
  { INK_PROPERTY ("auto-tone", INK_SWITCH, work.separation.exposes),
    .label = N_ ("Lighten a dark photo"),
    .help = N_ ("When off, the ink covers as much paper as the picture is dark"), .initial = TRUE,
    .advanced = TRUE },
  { INK_SHARED ("style", style.mode), .initial = INK_STYLE_INK_ON_WHITE, .advanced = TRUE },
  { INK_SHARED ("palette", work.separation.given),
    .help = N_ ("The pens' colors. Up to six are all used; of more, the best are picked") },
  { INK_SHARED ("ink", style.ink), .also_needs = "pens {1} & ! palette" },
  { .name = "detail-mask" },
  { .name = "mask-from-selection" },
  { INK_SHARED ("mask-strength", work.separation.mask_strength) },
  { .name = "page" },
  { .name = "margin" },
  { .name = "preset" },
  /* Off, as a given width is a real pen's. */
  { INK_UNREAD ("follow-scale"), .initial = INK_ZERO },
  INK_SUBJECT_ROWS (),
  { INK_PROPERTY ("max-lifts", INK_INTEGER, work.max_lifts), .label = N_ ("Most pen lifts"),
    .help = N_ ("Beyond this many, dots become small spirals and strokes are joined, with the same "
                "tones. At 0 there is no limit"),
    .initial = 30000, .max = 10000000, .slider_max = 60000, .slider_gamma = 2, .advanced = TRUE },
  { INK_PROPERTY ("angle", INK_NUMBER, work.angle), .label = N_ ("Angle"),
    .help = N_ ("The direction of the lightest hatching, in degrees anticlockwise from level"),
    .initial = 45, .min = -180, .max = 180, .visible = "method {hatch}" },
  { INK_SHARED ("flat-art", work.separation.keeps_flat_art) },
  { INK_PROPERTY ("color-lift", INK_NUMBER, work.separation.color_lift),
    .label = N_ ("Lighten colors"),
    .help = N_ ("How far a dark photo is lightened for three or more pens"), .max = 1,
    .visible = "auto-tone", .also_needs = "pens {3, 4, 5, 6} | palette", .advanced = TRUE },
  { 0 },
};

const InkEntry ink_pen_shading_operation = {
  .name = "pen-shading",
  .title = N_ ("Pen Shading"),
  .description = N_ ("Shade a picture with strokes or dots that a plotter can draw"),
  .categories = "artistic",
  .filter = &ink_pen_shading,
  .properties = properties,
  .menu = INK_MENU_ARTISTIC,
  .results =
      INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS | INK_GIVES_PATHS | INK_GIVES_LAYERS,
  .page = "plotting",
  .reads_selection_when = "mask-from-selection",
};
