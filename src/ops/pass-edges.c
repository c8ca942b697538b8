#include "operations.h"
#include "outline.h"

typedef InkOutlineParams Params;

static const InkChoices passes = { "InkfacetPass",
                                   {
                                       { "depth", N_ ("Depth") },
                                       { "normal", N_ ("Normals") },
                                       { "id", N_ ("ID") },
                                       { "packed", N_ ("Normals and depth") },
                                   } };

static const InkChoices layouts = { "InkfacetPackedLayout",
                                    {
                                        { "auto", N_ ("Automatic") },
                                        { "depth-in-alpha", N_ ("Depth in alpha") },
                                        { "depth-in-blue", N_ ("Log depth in blue") },
                                    } };

static const InkProperty properties[] = {
  { INK_PROPERTY ("pass", INK_CHOICE, lines.found.pass), .label = N_ ("Pass"),
    .help = N_ ("What this layer holds"), .choices = &passes },
  { INK_PROPERTY ("layout", INK_CHOICE, lines.found.layout), .label = N_ ("Layout"),
    .help = N_ (
        "The normal in RGB with depth in alpha; or the normal's x and y, and logarithmic depth"),
    .choices = &layouts, .visible = "pass {packed}" },
  { INK_BORROWED (outline, "crease-angle", lines.found.detection.crease_angle),
    .visible = "! pass {id}" },
  { INK_BORROWED (outline, "depth-step", lines.found.detection.min_step),
    .visible = "pass {depth, packed}" },
  { INK_BORROWED (outline, "depth-encoding", lines.found.depth_encoding),
    .visible = "pass {depth, packed}" },
  { INK_BORROWED (outline, "normal-encoding", lines.found.normal_encoding),
    .visible = "pass {normal, packed}" },
  { INK_SHARED ("style", style.mode), .initial = INK_STYLE_INK_ON_WHITE },
  { INK_SHARED ("ink", style.ink) },
  { INK_SHARED ("width", style.nib.width) },
  { INK_SHARED ("antialias", style.nib.antialias) },
  { INK_BORROWED (outline, "silhouette-weight", lines.silhouette_weight) },
  { INK_BORROWED (outline, "crease-weight", lines.crease_weight) },
  { INK_BORROWED (outline, "distance-fade", distance_fade) },
  { INK_BORROWED (outline, "max-density", lines.max_density) },
  { INK_BORROWED (outline, "min-length", lines.min_length) },
  { INK_SHARED ("tolerance", tolerance) },
  { .name = "page" },
  { .name = "margin" },
  { INK_BORROWED (outline, "fillet-width", lines.found.detection.fillet_width),
    .visible = "pass {normal, packed}" },
  { .name = "preset" },
  { INK_UNREAD ("follow-scale"), .initial = INK_ZERO },
  { 0 },
};

static void
read_the_input (gpointer params)
{
  ((Params *)params)->lines.found.reads_input = TRUE;
}

const InkEntry ink_pass_edges_operation = {
  .name = "pass-edges",
  .title = N_ ("Pass Edges"),
  .description = N_ ("Turn a depth, normal or ID pass into lines"),
  .categories = "edge-detect",
  .filter = &ink_outline,
  .init_params = read_the_input,
  .properties = properties,
  .menu = INK_MENU_EDGE_DETECT,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS | INK_GIVES_PATHS,
  .page = "renders",
};
