#include "operations.h"
#include "pass-groups.h"

typedef InkOutlineParams Params;

static const InkChoices views = { "InkfacetOutlineView",
                                  {
                                      { "result", N_ ("All lines") },
                                      { "depth", N_ ("Lines from depth") },
                                      { "normal", N_ ("Lines from normals") },
                                      { "id", N_ ("Lines from ID") },
                                      { "color", N_ ("Lines from color") },
                                  } };

static const InkProperty properties[] = {
  INK_DETECTION_PROPERTIES (NULL, NULL, NULL),
  { INK_PROPERTY ("color-edges", INK_SWITCH, color_edges), .label = N_ ("Edges from color"),
    .help = N_ ("Outline labels and decals too, and with them shadows"),
    .feeds = INK_FEEDS (INK_OUTLINE_JOIN) },
  { INK_PROPERTY ("color-detail", INK_NUMBER, color_detail), .label = N_ ("Color detail"),
    .help = N_ ("From only the strongest lines at 0 to the faintest at 1"), .initial = 0.5,
    .most = 1, .visible = "color-edges | view {color}", .feeds = INK_FEEDS (INK_OUTLINE_JOIN) },
  { INK_PROPERTY ("view", INK_CHOICE, view), .label = N_ ("Show"),
    .help = N_ ("All lines, or those of one source alone"), .choices = &views,
    .feeds = INK_FEEDS (INK_OUTLINE_JOIN) },
  INK_OUTLINE_PEN_PROPERTIES (INK_STYLE_OVERLAY),
  { 0 },
};

const InkOperationInfo ink_outline_operation = {
  .name = "outline",
  .title = N_ ("Outline from Passes"),
  .description = N_ ("Draw ink lines over a 3D render, from its depth, normal and ID passes"),
  .categories = "edge-detect",
  .filter = &ink_outline,
  .properties = properties,
  .pads = { N_ ("Depth"), N_ ("Normals"), N_ ("ID") },
};
