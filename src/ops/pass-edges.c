#include "operations.h"
#include "pass-groups.h"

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
  { INK_PROPERTY ("pass", INK_CHOICE, pass), .label = N_ ("Pass"),
    .help = N_ ("What this layer holds"), .choices = &passes,
    .feeds = INK_FEEDS (INK_OUTLINE_DETECT) },
  { INK_PROPERTY ("layout", INK_CHOICE, layout), .label = N_ ("Layout"),
    .help = N_ (
        "The normal in RGB with depth in alpha; or the normal's x and y, and logarithmic depth"),
    .choices = &layouts, .visible = "pass {packed}", .feeds = INK_FEEDS (INK_OUTLINE_DETECT) },
  INK_DETECTION_PROPERTIES ("pass {depth, packed}", "pass {normal, packed}", "! pass {id}"),
  INK_OUTLINE_PEN_PROPERTIES (INK_STYLE_INK_ON_WHITE),
  { 0 },
};

const InkOperationInfo ink_pass_edges_operation = {
  .name = "pass-edges",
  .title = N_ ("Pass Edges"),
  .description = N_ ("Turn a depth, normal or ID pass into lines"),
  .categories = "edge-detect",
  .filter = &ink_pass_edges,
  .properties = properties,
};
