#include "groups.h"
#include "hull-filter.h"
#include "operations.h"

typedef InkHullParams Params;

#define SHAPE .feeds = INK_FEEDS (INK_HULL_SHAPE)
#define POLYGONS .feeds = INK_FEEDS (INK_HULL_POLYGONS)
#define OUTLINE .feeds = INK_FEEDS (INK_HULL_OUTLINE)
#define BY_DISTANCE "shading {band, gradient, contours}"

static const InkChoices sources = { "InkfacetHullSource",
                                    {
                                        { "alpha", N_ ("Alpha, or the border's color") },
                                        { "brightness", N_ ("Brightness") },
                                        { "edges", N_ ("Edges") },
                                        { "selection", N_ ("Selection") },
                                    } };

static const InkChoices shadings = { "InkfacetShading",
                                     {
                                         { "band", N_ ("Band") },
                                         { "gradient", N_ ("Fade") },
                                         { "contours", N_ ("Contour lines") },
                                         { "sticker", N_ ("Sticker") },
                                         { "white-on-black", N_ ("White on black") },
                                     } };

static const InkChoices sides = { "InkfacetShadingSide",
                                  {
                                      { "outside", N_ ("Outside") },
                                      { "inside", N_ ("Inside") },
                                      { "both", N_ ("Both") },
                                  } };

static const InkProperty properties[] = {
  { INK_PROPERTY ("source", INK_CHOICE, source), .label = N_ ("Points from"),
    .help = N_ ("What the hull goes around"), .choices = &sources, SHAPE },
  { INK_PROPERTY ("threshold", INK_NUMBER, threshold), .label = N_ ("Threshold"),
    .help = N_ ("The alpha or brightness that parts the shape from its ground"), .initial = 0.5,
    .most = 1, .visible = "! source {edges}", .advanced = TRUE, SHAPE },
  { INK_PROPERTY ("color-tolerance", INK_NUMBER, color_tolerance), .label = N_ ("Color tolerance"),
    .help = N_ ("In an opaque layer, colors this close to the border's are its ground"),
    .initial = 0.15, .most = 1, .visible = "source {alpha}", .advanced = TRUE, SHAPE },
  INK_DETAIL_PROPERTY (INK_HULL_SHAPE, "source {edges}"),
  { INK_PROPERTY ("min-size", INK_NUMBER, min_size), .label = N_ ("Ignore specks under"),
    .help = N_ ("Pieces that are fewer pixels across than this are left out"), .most = 10000,
    .slider_most = 100, .slider_gamma = 2, .advanced = TRUE, POLYGONS },
  { INK_PROPERTY ("concavity", INK_NUMBER, concavity), .label = N_ ("Concavity"),
    .help = N_ ("From the convex hull at 0 to the tightest at 1"), .initial = 0.5, .most = 1,
    POLYGONS },
  { INK_PROPERTY ("separate", INK_SWITCH, separate), .label = N_ ("A hull for each group"),
    .help = N_ ("Give pieces that lie far apart outlines of their own"), .advanced = TRUE,
    POLYGONS },
  { INK_PROPERTY ("group-distance", INK_NUMBER, group_distance), .label = N_ ("Group distance"),
    .help = N_ ("Pieces that are closer than this many pixels are one group"), .initial = 20,
    .most = 10000, .slider_most = 500, .slider_gamma = 2, .visible = "separate", .advanced = TRUE,
    POLYGONS },
  { INK_PROPERTY ("holes", INK_SWITCH, holes), .label = N_ ("Allow holes"),
    .help = N_ ("Outline large empty areas inside the hull too"), .advanced = TRUE, POLYGONS },
  { INK_PROPERTY ("offset", INK_NUMBER, offset), .label = N_ ("Offset"),
    .help = N_ ("Moves the outline out by this many pixels, or in if negative"), .least = -1000,
    .most = 1000, .slider_most = 100, OUTLINE },
  { INK_PROPERTY ("smoothing", INK_NUMBER, smoothing), .label = N_ ("Smoothing"),
    .help = N_ ("The radius of the tightest inward curve, in pixels"), .most = 1000,
    .slider_most = 200, .slider_gamma = 2, OUTLINE },
  { INK_PROPERTY ("shading", INK_CHOICE, shading), .label = N_ ("Shading"),
    .help = N_ ("How the outline is shown"), .choices = &shadings, OUTLINE },
  { INK_PROPERTY ("side", INK_CHOICE, side), .label = N_ ("Side"),
    .help = N_ ("Which side of the outline is shaded"), .choices = &sides, .visible = BY_DISTANCE },
  { INK_PROPERTY ("thickness", INK_NUMBER, thickness), .label = N_ ("Thickness"),
    .help = N_ ("Of the band, the gradient or each line, in pixels"), .initial = 3, .least = 0.1,
    .most = 2000, .slider_most = 200, .slider_gamma = 2.5, .visible = BY_DISTANCE, OUTLINE },
  { INK_PROPERTY ("spacing", INK_NUMBER, spacing), .label = N_ ("Spacing"),
    .help = N_ ("From one line to the next, in pixels"), .initial = 12, .least = 1, .most = 200,
    .slider_gamma = 2, .visible = "shading {contours}", OUTLINE },
  { INK_PROPERTY ("rings", INK_INTEGER, rings), .label = N_ ("Lines"),
    .help = N_ ("The number of lines to a side, the outline's own included"), .initial = 5,
    .least = 1, .most = 40, .visible = "shading {contours}", OUTLINE },
  { INK_PROPERTY ("ink", INK_COLOR, ink), .label = N_ ("Ink"),
    .help = N_ ("The color at the outline"), .initial_color = "black", .visible = BY_DISTANCE },
  { INK_PROPERTY ("sticker-color", INK_COLOR, sticker_color), .label = N_ ("Sticker color"),
    .help = N_ ("The color behind the picture"), .initial_color = "white",
    .visible = "shading {sticker}" },
  { INK_PROPERTY ("background-color", INK_COLOR, background), .label = N_ ("Background color"),
    .help = N_ ("The color everywhere else"), .initial_color = "#00000000",
    .visible = "! shading {white-on-black}" },
  { INK_PROPERTY ("keep-picture", INK_SWITCH, keep_picture), .label = N_ ("Keep the picture"),
    .help = N_ ("When off, only the shading is drawn"), .initial = TRUE,
    .visible = "! shading {white-on-black}" },
  { INK_PROPERTY ("grow-canvas", INK_SWITCH, grow_canvas), .label = N_ ("Grow the canvas"),
    .help = N_ ("Let the procedure enlarge the image to hold the outline"), .advanced = TRUE },
  INK_TOLERANCE_PROPERTY (0.1),
  { 0 },
};

const InkOperationInfo ink_hull_operation = {
  .name = "hull",
  .title = N_ ("Hull"),
  .description = N_ ("Draw one outline or cut line around many pieces"),
  .categories = "edge-detect",
  .filter = &ink_hull_filter,
  .properties = properties,
};
