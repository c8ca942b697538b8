#include "hull/hull-filter.h"
#include "operations.h"

typedef InkHullParams Params;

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
  { "path", INK_PATH, .label = N_ ("Path"),
    .help = N_ ("A path whose anchors are the points, in place of the layer") },
  { INK_PROPERTY ("source", INK_CHOICE, polygons.shape.source), .label = N_ ("Points from"),
    .help = N_ ("What the hull goes around"), .choices = &sources },
  { INK_PROPERTY ("threshold", INK_NUMBER, polygons.shape.threshold), .label = N_ ("Threshold"),
    .help = N_ ("The alpha or brightness that parts the shape from its ground"), .initial = 0.5,
    .max = 1, .visible = "! source {edges}", .advanced = TRUE },
  { INK_PROPERTY ("color-tolerance", INK_NUMBER, polygons.shape.color_tolerance),
    .label = N_ ("Color tolerance"),
    .help = N_ ("In an opaque layer, colors this close to the border's are its ground"),
    .initial = 0.15, .max = 1, .visible = "source {alpha}", .advanced = TRUE },
  { INK_SHARED ("detail", polygons.shape.detail), .visible = "source {edges}" },
  { INK_PROPERTY ("min-size", INK_NUMBER, polygons.min_size), .label = N_ ("Ignore specks under"),
    .help = N_ ("Pieces that are fewer pixels across than this are left out"), .max = 10000,
    .slider_max = 100, .slider_gamma = 2, .advanced = TRUE },
  { INK_PROPERTY ("concavity", INK_NUMBER, polygons.concavity), .label = N_ ("Concavity"),
    .help = N_ ("From the convex hull at 0 to the tightest at 1"), .initial = 0.5, .max = 1 },
  { INK_PROPERTY ("separate", INK_SWITCH, polygons.separate), .label = N_ ("A hull for each group"),
    .help = N_ ("Give pieces that lie far apart outlines of their own"), .advanced = TRUE },
  { INK_PROPERTY ("group-distance", INK_NUMBER, polygons.group_distance),
    .label = N_ ("Group distance"),
    .help = N_ ("Pieces that are closer than this many pixels are one group"), .initial = 20,
    .max = 10000, .slider_max = 500, .slider_gamma = 2, .visible = "separate", .advanced = TRUE },
  { INK_PROPERTY ("holes", INK_SWITCH, polygons.holes), .label = N_ ("Allow holes"),
    .help = N_ ("Outline large empty areas inside the hull too"), .advanced = TRUE },
  { INK_PROPERTY ("offset", INK_NUMBER, offset), .label = N_ ("Offset"),
    .help = N_ ("Moves the outline out by this many pixels, or in if negative"), .min = -1000,
    .max = 1000, .slider_max = 100 },
  { INK_PROPERTY ("smoothing", INK_NUMBER, smoothing), .label = N_ ("Smoothing"),
    .help = N_ ("The radius of the tightest inward curve, in pixels"), .max = 1000,
    .slider_max = 200, .slider_gamma = 2 },
  { INK_PROPERTY ("shading", INK_CHOICE, shading), .label = N_ ("Shading"),
    .help = N_ ("How the outline is shown"), .choices = &shadings, .for_mask = "white-on-black",
    .is_only_for_pixels = TRUE },
  { INK_PROPERTY ("side", INK_CHOICE, side), .label = N_ ("Side"),
    .help = N_ ("Which side of the outline is shaded"), .choices = &sides, .visible = BY_DISTANCE,
    .is_only_for_pixels = TRUE },
  { INK_PROPERTY ("thickness", INK_NUMBER, thickness), .label = N_ ("Thickness"),
    .help = N_ ("Of the band, the gradient or each line, in pixels"), .initial = 3, .min = 0.1,
    .max = 2000, .slider_max = 200, .slider_gamma = 2.5, .visible = BY_DISTANCE,
    .is_only_for_pixels = TRUE },
  { INK_PROPERTY ("spacing", INK_NUMBER, spacing), .label = N_ ("Spacing"),
    .help = N_ ("From one line to the next, in pixels"), .initial = 12, .min = 1, .max = 200,
    .slider_gamma = 2, .visible = "shading {contours}", .is_only_for_pixels = TRUE },
  { INK_PROPERTY ("rings", INK_INTEGER, rings), .label = N_ ("Lines"),
    .help = N_ ("The number of lines to a side, the outline's own included"), .initial = 5,
    .min = 1, .max = 40, .visible = "shading {contours}", .is_only_for_pixels = TRUE },
  { INK_SHARED ("ink", ink), .help = N_ ("The color at the outline"),
    .visible = BY_DISTANCE " | result {paths}" },
  { INK_PROPERTY ("sticker-color", INK_COLOR, sticker_color), .label = N_ ("Sticker color"),
    .help = N_ ("The color behind the picture"), .initial_color = "white",
    .visible = "shading {sticker}", .is_only_for_pixels = TRUE },
  { INK_PROPERTY ("background-color", INK_COLOR, background), .label = N_ ("Background color"),
    .help = N_ ("The color everywhere else"), .initial_color = "#00000000",
    .visible = "! shading {white-on-black}", .is_only_for_pixels = TRUE },
  { INK_PROPERTY ("keep-picture", INK_SWITCH, keep_picture), .label = N_ ("Keep the picture"),
    .help = N_ ("When off, only the shading is drawn"), .initial = TRUE,
    .visible = "! shading {white-on-black}", .is_only_for_pixels = TRUE },
  { INK_PROPERTY ("grow-canvas", INK_SWITCH, grow_canvas), .label = N_ ("Grow the canvas"),
    .help = N_ ("Let the procedure enlarge the image to hold the outline"), .advanced = TRUE },
  { INK_SHARED ("tolerance", tolerance), .initial = 0.1 },
  { 0 },
};

const InkEntry ink_hull_operation = {
  .name = "hull",
  .title = N_ ("Hull"),
  .description = N_ ("Draw one outline or cut line around many pieces"),
  .categories = "edge-detect",
  .filter = &ink_hull_filter,
  .properties = properties,
  .menu = INK_MENU_EDGE_DETECT,
  .results = INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS | INK_GIVES_PATHS,
  .page = "hull",
  .reads_selection_when = "source {selection}",
  .grows_canvas_when = "grow-canvas",
};
