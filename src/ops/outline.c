#include "outline.h"
#include "operations.h"
#include "passes/fillets.h"

typedef InkOutlineParams Params;

static const InkChoices depth_encodings = { "InkfacetDepthEncoding",
                                            {
                                                { "auto", N_ ("Automatic") },
                                                { "distance", N_ ("Distance") },
                                                { "near-black", N_ ("0 to 1, near is black") },
                                                { "near-white", N_ ("0 to 1, near is white") },
                                                { "inverse", N_ ("Inverse distance") },
                                                { "logarithmic", N_ ("Logarithmic") },
                                            } };

static const InkChoices normal_encodings = { "InkfacetNormalEncoding",
                                             {
                                                 { "auto", N_ ("Automatic") },
                                                 { "signed", N_ ("−1 to 1") },
                                                 { "unsigned", N_ ("0 to 1") },
                                             } };

static const InkChoices views = { "InkfacetOutlineView",
                                  {
                                      { "result", N_ ("All lines") },
                                      { "depth", N_ ("Lines from depth") },
                                      { "normal", N_ ("Lines from normals") },
                                      { "id", N_ ("Lines from ID") },
                                      { "color", N_ ("Lines from color") },
                                  } };

static const InkProperty properties[] = {
  { "depth", .is_pad = TRUE },
  { "normal", .is_pad = TRUE },
  { "id", .is_pad = TRUE },
  { INK_PROPERTY ("crease-angle", INK_NUMBER, lines.found.detection.crease_angle),
    .label = N_ ("Crease angle"),
    .help = N_ ("Faces that meet at more than this many degrees get a line"), .initial = 45,
    .min = 1, .max = 180 },
  { INK_PROPERTY ("depth-step", INK_NUMBER, lines.found.detection.min_step),
    .label = N_ ("Smallest step"),
    .help = N_ ("The smallest break in depth that gets a line: its size in pixels if it were seen "
                "from the side"),
    .initial = 0.3, .min = 0.01, .max = 1000, .slider_max = 30, .slider_gamma = 3 },
  { INK_PROPERTY ("depth-encoding", INK_CHOICE, lines.found.depth_encoding),
    .label = N_ ("Depth values"), .help = N_ ("What the depth pass's numbers mean"),
    .choices = &depth_encodings, .advanced = TRUE },
  { INK_PROPERTY ("normal-encoding", INK_CHOICE, lines.found.normal_encoding),
    .label = N_ ("Normal values"), .help = N_ ("The range of the normal pass's numbers"),
    .choices = &normal_encodings, .advanced = TRUE },
  { INK_PROPERTY ("color-edges", INK_SWITCH, lines.color_edges), .label = N_ ("Edges from color"),
    .help = N_ ("Outline labels and decals too, and with them shadows") },
  { INK_PROPERTY ("color-detail", INK_NUMBER, lines.color_detail), .label = N_ ("Color detail"),
    .help = N_ ("From only the strongest lines at 0 to the faintest at 1"), .initial = 0.5,
    .max = 1, .visible = "color-edges | view {color}" },
  { INK_PROPERTY ("view", INK_CHOICE, lines.view), .label = N_ ("Show"),
    .help = N_ ("All lines, or those of one source alone"), .choices = &views },
  { INK_SHARED ("style", style.mode), .initial = INK_STYLE_OVERLAY },
  { INK_SHARED ("ink", style.ink) },
  { INK_SHARED ("width", style.nib.width) },
  { INK_SHARED ("antialias", style.nib.antialias) },
  { INK_PROPERTY ("silhouette-weight", INK_NUMBER, lines.silhouette_weight),
    .label = N_ ("Silhouette weight"),
    .help = N_ ("Multiplies the width where one object ends in front of another"), .initial = 1,
    .max = 4 },
  { INK_PROPERTY ("crease-weight", INK_NUMBER, lines.crease_weight), .label = N_ ("Crease weight"),
    .help = N_ ("Multiplies the width where two faces meet"), .initial = 1, .max = 4 },
  { INK_PROPERTY ("distance-fade", INK_NUMBER, distance_fade), .label = N_ ("Thin with distance"),
    .help = N_ ("How much thinner the farthest lines are; needs depth"), .max = 1,
    .advanced = TRUE },
  { INK_PROPERTY ("max-density", INK_NUMBER, lines.max_density), .label = N_ ("Density limit"),
    .help = N_ ("Where ink would cover more than this share, lines get thinner and then creases "
                "are left out"),
    .initial = 0.5, .min = 0.05, .max = 1, .advanced = TRUE },
  { INK_SHARED ("min-length", lines.min_length), .initial = 7 },
  { INK_SHARED ("tolerance", tolerance) },
  { .name = "page" },
  { .name = "margin" },
  {
      INK_PROPERTY ("fillet-width", INK_NUMBER, lines.found.detection.fillet_width),
      .unit = INK_SCALED_PIXELS,
      .label = N_ ("Widest rounded edge"),
      .help = N_ ("Rounded edges up to this many pixels wide get one line along their ridge; needs "
                  "normals"),
      .initial = 24,
      .max = INK_MAX_FILLET_WIDTH,
      .slider_max = 48,
  },
  { .name = "preset" },
  /* Off, as a technical line has a width in pixels. */
  { INK_UNREAD ("follow-scale"), .initial = INK_ZERO },
  { 0 },
};

const InkEntry ink_outline_operation = {
  .name = "outline",
  .title = N_ ("Outline from Passes"),
  .description = N_ ("Draw ink lines over a 3D render, from its depth, normal and ID passes"),
  .categories = "edge-detect",
  .filter = &ink_outline,
  .properties = properties,
  .menu = INK_MENU_EDGE_DETECT,
  .results = INK_GIVES_PIXELS | INK_GIVES_MASKS | INK_GIVES_PATHS | INK_GIVES_LAYERS,
  .page = "renders",
  .inputs_are_one_view = TRUE,
};
