#include "intersection.h"
#include "operations.h"

typedef InkIntersectionParams Params;

static const InkProperty properties[] = {
  { "surface-depth", INK_LAYER, .label = N_ ("Surface depth"),
    .help = N_ ("The depth pass of the water, or other surface, alone"), .aux = INK_AUX_SURFACE,
    .is_pad = TRUE, .likely_names = { "water|surface" } },
  { "scene-depth", INK_LAYER, .label = N_ ("Scene depth"),
    .help = N_ ("The depth pass of the scene without the surface"), .aux = INK_AUX_SCENE,
    .is_pad = TRUE, .likely_names = { "^(?!.*(water|surface)).*(depth|scene)" } },
  { INK_PROPERTY ("distance", INK_NUMBER, distance), .label = N_ ("Distance"),
    .help = N_ ("How close the two depths must be, in the passes' own unit"), .initial = 0.01,
    .max = 1e6, .slider_max = 2, .slider_gamma = 3 },
  { INK_PROPERTY ("softness", INK_NUMBER, softness), .label = N_ ("Softness"),
    .help = N_ ("From a hard band at 0 to one that fades all the way at 1"), .max = 1 },
  { INK_SHARED ("style", style.mode), .initial = INK_STYLE_OVERLAY },
  { INK_SHARED ("ink", style.ink), .initial_color = "white" },
  { .name = "preset" },
  { 0 },
};

const InkEntry ink_intersection_operation = {
  .name = "intersection",
  .title = N_ ("Intersection Foam"),
  .description = N_ ("Draw foam where two depth passes of one view meet"),
  .categories = "edge-detect",
  .filter = &ink_intersection,
  .properties = properties,
  .menu = INK_MENU_EDGE_DETECT,
  .results = INK_GIVES_PIXELS | INK_GIVES_MASKS,
  .page = "renders",
};
