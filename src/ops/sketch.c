#include "sketch.h"
#include "operations.h"

typedef InkSketchParams Params;

static const InkProperty properties[] = {
  { INK_SHARED ("detail", inking.detail) },
  { INK_PROPERTY ("size", INK_NUMBER, inking.cues.size), .label = N_ ("Size"),
    .help = N_ ("The size of the marks in relation to the picture: smaller for a crowd, larger for "
                "a stencil"),
    .initial = 1, .min = 0.35, .max = 4, .slider_gamma = 2 },
  { INK_PROPERTY ("blacks", INK_NUMBER, inking.blacks), .label = N_ ("Blacks"),
    .help = N_ ("How much of the dark areas is solid ink; at 0, none is"), .initial = 0.5,
    .max = 1 },
  { INK_PROPERTY ("outlines", INK_NUMBER, inking.outlines), .label = N_ ("Outlines"),
    .help = N_ ("How heavy the lines around things are; at 0 there are none"), .initial = 0.5,
    .max = 1 },
  { INK_PROPERTY ("texture", INK_NUMBER, inking.texture), .label = N_ ("Texture"),
    .help = N_ ("How much fur, grass and cloth is drawn"), .initial = 0.5, .max = 1 },
  { INK_SHARED ("style", style.mode), .initial = INK_STYLE_INK_ON_WHITE },
  { INK_SHARED ("ink", style.ink) },
  { INK_SHARED ("antialias", style.nib.antialias), .advanced = TRUE },
  { INK_PROPERTY ("shading", INK_NUMBER, shading), .label = N_ ("Pencil shading"),
    .help = N_ ("Soft greys in the shadows. Paths and SVG files have only the ink"), .max = 1,
    .advanced = TRUE },
  { INK_PROPERTY ("weight", INK_NUMBER, inking.weight), .label = N_ ("Line weight"),
    .help = N_ ("Multiplies the width of all strokes"), .initial = 1, .min = 0.4, .max = 3,
    .advanced = TRUE },
  { INK_BORROWED (line_art, "pressure", inking.pressure), .initial = 1, .advanced = TRUE },
  { INK_BORROWED (line_art, "close-gaps", inking.close_gaps), .initial = 12, .advanced = TRUE },
  { .name = "detail-mask" },
  { .name = "mask-from-selection" },
  { INK_SHARED ("mask-strength", inking.mask_strength) },
  { .name = "page" },
  { .name = "margin" },
  { .name = "preset" },
  INK_SUBJECT_ROWS (),
  { INK_PROPERTY ("strands", INK_NUMBER, inking.strands), .label = N_ ("Strands"),
    .help = N_ ("How heavily the subject's hair and fur are drawn as strands; at 0 there are none"),
    .initial = 0.5, .max = 1 },
  { INK_BORROWED (line_art, "closed-only", inking.closed_only), .label = N_ ("Coloring page"),
    .help = N_ ("Draw even lines around closed areas that are large enough for a crayon") },
  { INK_SHARED ("bridge-width", inking.bridge_width), .advanced = TRUE },
  { 0 },
};

const InkEntry ink_sketch_operation = {
  .name = "sketch",
  .title = N_ ("Sketch"),
  .description =
      N_ ("Draw a portrait, a pet or a place in ink, with flowing lines and solid blacks"),
  .categories = "artistic",
  .filter = &ink_sketch,
  .properties = properties,
  .menu = INK_MENU_ARTISTIC,
  .results =
      INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS | INK_GIVES_PATHS | INK_GIVES_LAYERS,
  .page = "sketch",
  .reads_selection_when = "mask-from-selection",
};
