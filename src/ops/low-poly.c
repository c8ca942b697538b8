#include "low-poly/low-poly.h"
#include "operations.h"
#include "pen.h"

typedef InkLowPolyParams Params;

static const InkChoices placements = { "InkfacetPlacement",
                                       {
                                           { "optimized", N_ ("Optimized") },
                                           { "edges", N_ ("Scattered on edges") },
                                       } };

static const InkChoices fills = { "InkfacetFill",
                                  {
                                      { "flat", N_ ("Flat") },
                                      { "smooth", N_ ("Smooth") },
                                      { "none", N_ ("None") },
                                  } };

static const InkProperty properties[] = {
  { .name = "detail-mask" },
  { INK_PROPERTY ("vertices", INK_INTEGER, facets.mesh.vertices), .label = N_ ("Corners"),
    .help = N_ ("There are about twice as many triangles"), .initial = 1000, .min = 4,
    .max = INK_MAX_VERTICES, .slider_max = 20000, .slider_gamma = 3 },
  { INK_PROPERTY ("placement", INK_CHOICE, facets.mesh.placement), .label = N_ ("Placement"),
    .help = N_ ("Optimized vertices give the closest picture, scattered ones the classic look"),
    .choices = &placements },
  { INK_PROPERTY ("regularity", INK_NUMBER, facets.mesh.regularity), .label = N_ ("Regularity"),
    .help = N_ ("From the closest picture at 0 to the fewest slivers at 1"), .initial = 0.3,
    .max = 1, .visible = "placement {optimized}" },
  { INK_PROPERTY ("even-share", INK_NUMBER, facets.mesh.even_share),
    .label = N_ ("Away from edges"), .help = N_ ("The share of the vertices that ignore the edges"),
    .initial = 0.25, .max = 1, .visible = "placement {edges}" },
  { INK_SHARED ("seed", facets.mesh.seed) },
  { INK_PROPERTY ("fill", INK_CHOICE, fill), .label = N_ ("Fill"),
    .help = N_ (
        "One color for each triangle, colors that blend between the vertices, or only the wire"),
    .choices = &fills },
  { INK_PROPERTY ("wire-width", INK_NUMBER, wire_width), .unit = INK_SCALED_PIXELS,
    .label = N_ ("Wire width"),
    .help = N_ ("The width of the triangles' sides in pixels; 0 draws none over a fill"),
    .max = INK_MAX_LINE_WIDTH, .slider_max = 8, .slider_gamma = 1.5 },
  { INK_PROPERTY ("wire-color", INK_COLOR, wire_color), .label = N_ ("Wire color"),
    .help = N_ ("The color of the triangles' sides"), .initial_color = "black" },
  { INK_PROPERTY ("antialias", INK_SWITCH, antialias), .label = N_ ("Antialias"),
    .help = N_ ("Smooth the triangles' sides"), .initial = TRUE },
  { .name = "mask-from-selection" },
  { INK_SHARED ("mask-strength", facets.mesh.survey.mask_strength) },
  { .name = "page" },
  { .name = "margin" },
  { INK_SHARED ("colors", facets.palette.colors), .visible = "! fill {none}" },
  { INK_SHARED ("palette", facets.palette.given), .visible = "! fill {none}" },
  { INK_SHARED ("follow-scale", scale) },
  { .name = "preset" },
  INK_SUBJECT_ROWS (),
  { INK_SHARED ("pinned", facets.palette.pinned), .visible = "! fill {none}",
    .also_needs = "! colors {0} | palette" },
  { 0 },
};

const InkEntry ink_low_poly_operation = {
  .name = "low-poly",
  .title = N_ ("Low-Poly"),
  .description = N_ ("Redraw the picture as triangles whose sides follow its edges"),
  .categories = "artistic",
  .filter = &ink_low_poly,
  .properties = properties,
  .menu = INK_MENU_ARTISTIC,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_PATHS | INK_GIVES_LAYERS,
  .page = "low-poly",
  .reads_selection_when = "mask-from-selection",
};
