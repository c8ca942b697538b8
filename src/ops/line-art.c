#include "look-groups.h"
#include "operations.h"

typedef InkLineArtParams Params;

static const InkChoices modes = { "InkfacetLineArtMode",
                                  {
                                      { "contours", N_ ("Contours of a photo") },
                                      { "centerline", N_ ("Center lines of a drawing") },
                                  } };

static const InkProperty properties[] = {
  { INK_PROPERTY ("mode", INK_CHOICE, mode), .label = N_ ("Mode"),
    .help = N_ ("Lines around things, or along the middle of strokes"), .choices = &modes,
    .feeds = INK_FEEDS (INK_LINE_ART_SURVEY) },
  INK_DETAIL_PROPERTY (INK_LINE_ART_LINES, NULL),
  INK_MIN_LENGTH_PROPERTY (5, INK_LINE_ART_LINES),
  INK_CLOSE_GAPS_PROPERTY (, 0, NULL, FALSE, INK_LINE_ART_LINES),
  { INK_PROPERTY ("closed-only", INK_SWITCH, closed_only), .label = N_ ("Only closed areas"),
    .help = N_ ("Leave out the lines that still have a loose end"), .advanced = TRUE,
    .feeds = INK_FEEDS (INK_LINE_ART_LINES) },
  { INK_PROPERTY ("scale", INK_NUMBER, scale), .label = N_ ("Scale"),
    .help = N_ ("The size of the finest detail in pixels; at 0 it follows the picture's size"),
    .most = 100, .slider_most = 20, .slider_gamma = 1.5, .visible = "mode {contours}",
    .advanced = TRUE, .feeds = INK_FEEDS (INK_LINE_ART_SURVEY) },
  { INK_PROPERTY ("follow-scale", INK_SWITCH, follow_scale),
    .label = N_ ("Lengths follow the scale"),
    .help = N_ ("Multiply the line width, the shortest line and the gaps by the scale, so that any "
                "size of picture looks the same"),
    .visible = "mode {contours}", .advanced = TRUE, .feeds = INK_FEEDS (INK_LINE_ART_LINES) },
  INK_THIN_LINE_PROPERTIES (INK_STYLE_INK_ON_WHITE, INK_FEEDS (INK_LINE_ART_PEN)),
  { INK_PROPERTY ("smoothness", INK_NUMBER, smoothness), .label = N_ ("Smoothness"),
    .help = N_ ("Calms the strokes between their corners"), .initial = 0.4, .most = 1,
    .advanced = TRUE, .feeds = INK_FEEDS (INK_LINE_ART_PEN) },
  INK_STROKE_PROPERTIES (, 0.4, 0.3, NULL, FALSE, INK_LINE_ART_PEN),
  INK_TOLERANCE_PROPERTY (0.4),
  { 0 },
};

const InkOperationInfo ink_line_art_operation = {
  .name = "line-art",
  .title = N_ ("Line Art"),
  .description = N_ ("Draw the lines that a person would, from a photo or a scanned drawing"),
  .categories = "edge-detect",
  .filter = &ink_line_art,
  .properties = properties,
};
