#include "comic.h"
#include "operations.h"

typedef InkComicParams Params;

#define FOR_TOON "colored & coloring {toon}"
#define FOR_AREAS "colored & coloring {toon, watercolor}"
#define FOR_SKETCH "lines & line-source {sketch}"
#define FOR_CONTOURS "lines & line-source {contours}"
#define FOR_WASH "colored & coloring {distorted}"
#define FOR_STROKES "hatching & pattern {strokes}"

static const InkChoices colorings = { "InkfacetColoring",
                                      {
                                          { "toon", N_ ("Toon shading") },
                                          { "distorted", N_ ("Color distortion") },
                                          { "watercolor", N_ ("Watercolor") },
                                      } };

static const InkChoices line_sources = { "InkfacetLineSource",
                                         {
                                             { "contours", N_ ("Line art") },
                                             { "sketch", N_ ("Sketch") },
                                         } };

static const InkChoices parts = { "InkfacetComicPart",
                                  {
                                      { "nothing", N_ ("Nothing") },
                                      { "contours", N_ ("Line art") },
                                      { "others", N_ ("Color and hatching") },
                                  } };

static const InkProperty properties[] = {
  { .name = "depth", .advanced = TRUE },
  { .name = "normal", .advanced = TRUE },
  { .name = "id", .advanced = TRUE },
  { INK_PROPERTY ("colored", INK_SWITCH, has_color), .label = N_ ("Color"),
    .help = N_ ("When off, the ink is on white paper"), .initial = TRUE },
  { INK_PROPERTY ("coloring", INK_CHOICE, coloring), .label = N_ ("Coloring"),
    .help = N_ ("Flat tones, color that strays over the lines, or washes on paper"),
    .choices = &colorings, .visible = "colored" },
  { INK_SHARED ("levels", levels), .visible = "colored & coloring {toon, distorted}",
    .also_needs = "colors {0} & ! palette | coloring {distorted}" },
  { INK_BORROWED (toon, "smoothing", toon.flat.smoothing), .initial = 12, .visible = FOR_AREAS,
    .advanced = TRUE },
  { INK_BORROWED (toon, "softness", toon.softness), .visible = FOR_TOON, .advanced = TRUE },
  { INK_BORROWED (color_distort, "reduction", distort.reduction), .visible = FOR_WASH,
    .advanced = TRUE },
  { INK_BORROWED (color_distort, "stray-distance", distort.stray_distance), .visible = FOR_WASH,
    .advanced = TRUE },
  { INK_BORROWED (color_distort, "wave-size", distort.wave_size), .visible = FOR_WASH,
    .advanced = TRUE },
  { INK_PROPERTY ("hatching", INK_SWITCH, has_hatching), .label = N_ ("Hatching"),
    .help = N_ ("Shade the shadows with ink"), .initial = TRUE },
  { INK_BORROWED (hatch, "pattern", hatch.pattern), .visible = "hatching", .advanced = TRUE },
  { INK_BORROWED (hatch, "spacing", hatch.spacing), .initial = 3.2, .visible = FOR_STROKES },
  { INK_BORROWED (hatch, "angle", hatch.angle), .visible = FOR_STROKES, .advanced = TRUE },
  { INK_BORROWED (hatch, "directions", hatch.layers), .visible = FOR_STROKES, .advanced = TRUE },
  { INK_BORROWED (hatch, "waver", hatch.waver), .visible = FOR_STROKES, .advanced = TRUE },
  { INK_BORROWED (hatch, "bend", hatch.bend), .visible = FOR_STROKES, .advanced = TRUE },
  { INK_BORROWED (hatch, "lightest", hatch.lightest), .initial = 0.36, .visible = "hatching" },
  { INK_BORROWED (hatch, "coverage", hatch.coverage), .initial = 0.45, .visible = "hatching",
    .advanced = TRUE },
  { INK_PROPERTY ("hatch-width", INK_NUMBER, hatch.style.nib.width), .unit = INK_SCALED_PIXELS,
    .label = N_ ("Hatching width"), .help = N_ ("The width of a stroke or a dot, in pixels"),
    .initial = 0.7, .min = 0.1, .max = INK_MAX_LINE_WIDTH, .slider_max = 12, .slider_gamma = 1.5,
    .visible = "hatching", .advanced = TRUE },
  { INK_PROPERTY ("lines", INK_SWITCH, has_lines), .label = N_ ("Ink lines"),
    .help = N_ ("Draw outlines: from the render passes if any are given, else from the picture"),
    .initial = TRUE },
  { INK_SHARED ("detail", detail), .visible = "lines" },
  { INK_SHARED ("width", style.nib.width), .initial = 2, .visible = "lines" },
  { INK_BORROWED (line_art, "taper", line_art.taper), .initial = 0.6, .visible = FOR_CONTOURS,
    .advanced = TRUE },
  { INK_BORROWED (line_art, "pressure", line_art.pressure), .initial = 0.7, .visible = "lines",
    .advanced = TRUE },
  { INK_BORROWED (line_art, "close-gaps", line_art.lines.close_gaps), .initial = 8,
    .visible = "lines", .advanced = TRUE },
  { INK_SHARED ("follow-scale", scale) },
  { INK_SHARED ("ink", style.ink), .visible = "lines | hatching" },
  { INK_SHARED ("antialias", style.nib.antialias), .advanced = TRUE },
  { INK_SHARED ("seed", seed) },
  { INK_SHARED ("colors", toon.flat.palette.colors), .initial = 16, .leads = TRUE,
    .visible = FOR_AREAS },
  { INK_SHARED ("palette", toon.flat.palette.given), .leads = TRUE, .visible = FOR_AREAS },
  { INK_PROPERTY ("line-source", INK_CHOICE, line_source), .label = N_ ("Lines from"),
    .help = N_ ("Line art draws around things. Sketch draws faces, hair and solid blacks too"),
    .choices = &line_sources, .initial = INK_LINES_OF_SKETCH, .visible = "lines" },
  { INK_BORROWED (sketch, "size", sketch.inking.cues.size), .visible = FOR_SKETCH,
    .advanced = TRUE },
  { INK_BORROWED (sketch, "blacks", sketch.inking.blacks), .initial = 0.2, .visible = FOR_SKETCH,
    .advanced = TRUE },
  { INK_BORROWED (sketch, "outlines", sketch.inking.outlines), .visible = FOR_SKETCH,
    .advanced = TRUE },
  { INK_BORROWED (sketch, "texture", sketch.inking.texture), .initial = 0.3, .visible = FOR_SKETCH,
    .advanced = TRUE },
  { INK_SHARED ("lift", lift), .visible = "colored | hatching" },
  { INK_PROPERTY ("in-pixels", INK_CHOICE, in_pixels), .label = N_ ("Keep in pixels"),
    .help = N_ ("The part of a stored comic that does not follow the picture's size"),
    .choices = &parts, .visible = "! in-pixels {nothing}", .advanced = TRUE },
  { .name = "detail-mask" },
  { .name = "mask-from-selection" },
  { INK_SHARED ("mask-strength", mask_strength) },
  { .name = "page" },
  { .name = "margin" },
  { .name = "preset" },
  { INK_BORROWED (outline, "fillet-width", outline.lines.found.detection.fillet_width),
    .visible = "lines", .advanced = TRUE },
  INK_SUBJECT_ROWS (),
  { INK_BORROWED (sketch, "strands", sketch.inking.strands),
    .help = N_ ("How heavily hair and fur are drawn as strands. At 0, the ink treats a figure like "
                "anything else"),
    .initial = 0.4, .visible = FOR_SKETCH, .advanced = TRUE },
  { INK_SHARED ("pinned", toon.flat.palette.pinned), .visible = FOR_AREAS,
    .also_needs = "! colors {0} | palette | coloring {watercolor}" },
  { INK_SHARED ("flat-art", toon.flat.keeps_flat_art), .visible = FOR_AREAS },
  { 0 },
};

/* What comic has no property for is as its parts have it by default. */
static void
start_from_the_parts (gpointer data)
{
  Params *params = data;

  ink_entry_store_initial (&ink_toon_operation, &params->toon);
  ink_entry_store_initial (&ink_color_distort_operation, &params->distort);
  ink_entry_store_initial (&ink_hatch_operation, &params->hatch);
  ink_entry_store_initial (&ink_line_art_operation, &params->line_art);
  ink_entry_store_initial (&ink_sketch_operation, &params->sketch);
  ink_entry_store_initial (&ink_outline_operation, &params->outline);
  params->line_art.is_refined = FALSE;
}

const InkEntry ink_comic_operation = {
  .name = "comic",
  .title = N_ ("Comic"),
  .description =
      N_ ("Turn a photo or a render into an illustration with color, hatching and ink lines"),
  .categories = "artistic",
  .filter = &ink_comic,
  .init_params = start_from_the_parts,
  .properties = properties,
  .menu = INK_MENU_ARTISTIC,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_PATHS | INK_GIVES_LAYERS,
  .page = "looks",
  .inputs_are_one_view = TRUE,
  .reads_selection_when = "mask-from-selection",
};
