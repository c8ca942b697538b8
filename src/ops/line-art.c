#include "line-art.h"
#include "operations.h"

typedef InkLineArtParams Params;

#define FOR_SCANS "mode {centerline}"
#define FOR_A_PEN "mode {contours} | ! keep-width"

static const InkChoices modes = { "InkfacetLineArtMode",
                                  {
                                      { "contours", N_ ("Contours of a photo") },
                                      { "centerline", N_ ("Center lines of a drawing") },
                                  } };

static const InkChoices solids = { "InkfacetSolidAreas",
                                   {
                                       { "lines", N_ ("Center lines") },
                                       { "outline", N_ ("Outlines") },
                                       { "fill", N_ ("Filled shapes") },
                                   } };

static const InkProperty properties[] = {
  { INK_PROPERTY ("mode", INK_CHOICE, mode), .label = N_ ("Mode"),
    .help = N_ ("Lines around things, or along the middle of strokes"), .choices = &modes },
  { INK_SHARED ("detail", lines.detail) },
  { INK_SHARED ("min-length", lines.min_length), .initial = 5 },
  { INK_PROPERTY ("close-gaps", INK_NUMBER, lines.close_gaps), .unit = INK_SCALED_PIXELS,
    .label = N_ ("Close gaps"),
    .help = N_ ("Carry loose ends on by up to this many pixels to reach another line; 0 is off"),
    .max = 250, .slider_max = 100, .slider_gamma = 2 },
  { INK_PROPERTY ("closed-only", INK_SWITCH, lines.closed_only), .label = N_ ("Only closed areas"),
    .help = N_ ("Leave out the lines that still have a loose end"), .advanced = TRUE },
  { INK_PROPERTY ("scale", INK_NUMBER, lines.contours.scale), .label = N_ ("Scale"),
    .help = N_ ("The size of the finest detail in pixels; at 0 it follows the picture's size, or "
                "the width of a drawing's strokes"),
    .max = 100, .slider_max = 20, .slider_gamma = 1.5, .advanced = TRUE },
  { INK_UNREAD ("follow-scale"), .visible = "mode {contours}" },
  { INK_SHARED ("style", style.mode), .initial = INK_STYLE_INK_ON_WHITE },
  { INK_SHARED ("ink", style.ink) },
  { INK_SHARED ("width", style.nib.width), .initial = 1.5,
    .visible = FOR_A_PEN " | solid-areas {outline}" },
  { INK_SHARED ("antialias", style.nib.antialias) },
  { INK_PROPERTY ("smoothness", INK_NUMBER, smoothness), .label = N_ ("Smoothness"),
    .help = N_ ("Calms the strokes between their corners"), .initial = 0.4, .max = 1,
    .advanced = TRUE },
  { INK_PROPERTY ("taper", INK_NUMBER, taper), .label = N_ ("Taper"),
    .help = N_ ("How gradually a stroke thins out at a loose end"), .initial = 0.4, .max = 1,
    .visible = FOR_A_PEN },
  { INK_PROPERTY ("pressure", INK_NUMBER, pressure), .label = N_ ("Weight by strength"),
    .help = N_ ("How much thinner faint lines are than strong ones"), .initial = 0.3, .max = 1,
    .visible = FOR_A_PEN },
  { INK_SHARED ("tolerance", tolerance) },
  { INK_PROPERTY ("max-bridge", INK_NUMBER, lines.max_bridge), .unit = INK_SCALED_PIXELS,
    .label = N_ ("Longest bridge"),
    .help = N_ ("How many pixels of a closed gap may lie where the picture has no edge at all"),
    .initial = 250, .max = 250, .slider_max = 100, .slider_gamma = 2, .advanced = TRUE },
  { .name = "detail-mask" },
  { .name = "mask-from-selection" },
  { INK_SHARED ("mask-strength", lines.mask_strength) },
  { INK_PROPERTY ("solid-areas", INK_CHOICE, scan.solids), .label = N_ ("Solid areas"),
    .help = N_ ("What becomes of ink that is much wider than the strokes"), .choices = &solids,
    .visible = FOR_SCANS },
  { INK_PROPERTY ("keep-width", INK_SWITCH, scan.keep_width), .label = N_ ("Keep the width"),
    .help = N_ ("Draw each stroke as wide as it was"), .visible = FOR_SCANS },
  { INK_PROPERTY ("inks", INK_INTEGER, scan.inks), .label = N_ ("Inks"),
    .help = N_ ("Above 1, sort the strokes into that many of their own colors, a layer for each"),
    .initial = 1, .min = 1, .max = INK_MAX_INKS, .visible = FOR_SCANS },
  { INK_PROPERTY ("refine", INK_SWITCH, is_refined), .label = N_ ("Place at full resolution"),
    .help = N_ ("Move the lines onto the edges of the picture itself, and not of its reduced copy"),
    .initial = TRUE, .visible = "mode {contours}", .advanced = TRUE },
  { .name = "page" },
  { .name = "margin" },
  { .name = "preset" },
  INK_SUBJECT_ROWS (.visible = "mode {contours}"),
  { INK_PROPERTY ("overdraw", INK_NUMBER, scan.overdraw), .label = N_ ("Merge overdrawn lines"),
    .help = N_ ("How many stroke widths may lie between the passes of a line that was drawn "
                "several times; 0 is off"),
    .initial = 3.5, .max = 10, .visible = FOR_SCANS },
  { INK_PROPERTY ("clean-up", INK_SWITCH, scan.cleans), .label = N_ ("Clean up"),
    .help = N_ ("Leave out the desk, the paper's ruling and spurs, and close small gaps"),
    .initial = TRUE, .visible = FOR_SCANS, .advanced = TRUE },
  { 0 },
};

/* A scan's lengths are the picture's pixels. */
static float
find_scale (gconstpointer data, int width, int height)
{
  const Params *params = data;

  return params->mode == INK_MODE_CONTOURS
             ? ink_contours_scale (params->lines.contours, width, height)
             : 1;
}

const InkEntry ink_line_art_operation = {
  .name = "line-art",
  .title = N_ ("Line Art"),
  .description = N_ ("Draw the lines that a person would, from a photo or a scanned drawing"),
  .categories = "edge-detect",
  .filter = &ink_line_art,
  .properties = properties,
  .find_scale = find_scale,
  .menu = INK_MENU_EDGE_DETECT,
  .results =
      INK_GIVES_PIXELS | INK_GIVES_FILTER | INK_GIVES_MASKS | INK_GIVES_PATHS | INK_GIVES_LAYERS,
  .page = "line-art",
  .reads_selection_when = "mask-from-selection ",
};
