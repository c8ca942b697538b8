/* The properties that several operations have. A row that uses one may give it another label, help,
 * default or condition. */
#include "operations.h"
#include "palette.h"
#include "pass-words.h"
#include "pen.h"

static const InkChoices styles = { "InkfacetStyle",
                                   {
                                       { "white-on-black", N_ ("White on black") },
                                       { "ink-on-white", N_ ("Ink on white") },
                                       { "ink-on-clear", N_ ("Ink on transparency") },
                                       { "overlay", N_ ("Ink over the picture") },
                                   } };

static const InkChoices responses = { "InkfacetResponse",
                                      {
                                          { "linear", N_ ("Linear") },
                                          { "threshold", N_ ("Threshold") },
                                          { "sigmoid", N_ ("Sigmoid") },
                                      } };

static const InkChoices pages = { "InkfacetPage",
                                  {
                                      { "image", N_ ("The image's print size") },
                                      { "a4", N_ ("A4") },
                                      { "a3", N_ ("A3") },
                                      { "letter", N_ ("Letter") },
                                      { "a5", N_ ("A5") },
                                      { "a2", N_ ("A2") },
                                      { "a1", N_ ("A1") },
                                      { "tabloid", N_ ("Tabloid") },
                                  } };

static const InkChoices backgrounds = { "InkfacetBackground",
                                        {
                                            { "auto", N_ ("Calm if the subject is clear") },
                                            { "keep", N_ ("Keep") },
                                            { "calm", N_ ("Calm") },
                                            { "remove", N_ ("Remove") },
                                        } };

const InkProperty ink_shared_properties[] = {
  { "preset", INK_PRESET, .label = N_ ("Preset"),
    .help = N_ ("A preset's name. It sets the arguments that are at their defaults"),
    .is_for_procedure = TRUE },

  /* How lines are drawn. */
  { "style", INK_CHOICE, .label = N_ ("Style"), .help = N_ ("What the lines are drawn on"),
    .choices = &styles, .is_paint = TRUE, .for_mask = "white-on-black",
    .for_histogram = "white-on-black" },
  { "ink", INK_COLOR, .label = N_ ("Ink"), .help = N_ ("The color of the lines"),
    .initial_color = "black", .visible = "! style {white-on-black}", .is_paint = TRUE },
  { "width", INK_NUMBER, .unit = INK_SCALED_PIXELS, .label = N_ ("Line width"),
    .help = N_ ("The width of the lines, in pixels"), .initial = 1, .min = 0.1,
    .max = INK_MAX_LINE_WIDTH, .slider_max = 12, .slider_gamma = 1.5 },
  { "antialias", INK_SWITCH, .label = N_ ("Antialias"),
    .help = N_ ("Draw smooth lines; when off, a pixel is either ink or paper"), .initial = TRUE },
  { "tolerance", INK_NUMBER, .unit = INK_PIXELS, .label = N_ ("Path tolerance"),
    .help = N_ ("How far a path or an SVG stroke may stray from its line, in pixels"),
    .initial = 0.4, .min = 0.05, .max = 50, .slider_max = 5, .slider_gamma = 2, .advanced = TRUE },

  /* The paper. Every filter that gives paths has both. */
  { "page", INK_CHOICE, .label = N_ ("Page"),
    .help = N_ ("The paper that the SVG file's drawing is fitted on"), .choices = &pages,
    .is_for_procedure = TRUE, .advanced = TRUE },
  { "margin", INK_NUMBER, .unit = INK_MILLIMETRES, .label = N_ ("Margin (mm)"),
    .help = N_ ("Around the drawing in the SVG file, in millimeters"), .max = 70,
    .is_for_procedure = TRUE, .advanced = TRUE },

  { "bridge-width", INK_NUMBER, .unit = INK_PIXELS, .label = N_ ("Stencil bridges"),
    .help = N_ ("Ties every island to the sheet by bridges of this width, in pixels, and leaves "
                "no part thinner. At 0 there are none"),
    .max = 1000, .slider_max = 40, .slider_gamma = 1.5 },

  /* Which lines are drawn. */
  { "detail", INK_NUMBER, .label = N_ ("Detail"),
    .help = N_ ("From only the strongest lines at 0 to the faintest at 1"), .initial = 0.5,
    .max = 1 },
  { "min-length", INK_NUMBER, .unit = INK_SCALED_PIXELS, .label = N_ ("Shortest line"),
    .help = N_ ("Lines that are shorter than this many pixels and touch no other are left out"),
    .max = 10000, .slider_max = 200, .slider_gamma = 2 },

  /* The detail mask. A filter that takes it also reads the selection when the switch is on. */
  { "detail-mask", INK_LAYER, .label = N_ ("Detail mask"),
    .help = N_ ("A layer or channel that is white where there should be more detail"),
    .visible = "! mask-from-selection", .advanced = TRUE, .aux = INK_AUX_MASK },
  { "mask-from-selection", INK_SWITCH, .label = N_ ("More detail in the selection"),
    .help = N_ ("Take the selection as the detail mask, and draw the whole layer"),
    .advanced = TRUE, .is_for_procedure = TRUE },
  { "mask-strength", INK_NUMBER, .label = N_ ("Mask strength"),
    .help = N_ ("How much more detail there is under the mask; below 0 there is less"),
    .initial = 0.5, .min = -1, .max = 1, .advanced = TRUE },

  /* The subject. */
  { "background", INK_CHOICE, .label = N_ ("Background"),
    .help = N_ ("What becomes of all but the people and animals. With Calm and Remove, a selection "
                "says what the subject is"),
    .choices = &backgrounds, .leads = TRUE },
  { "faces", INK_SWITCH, .label = N_ ("Care for faces"),
    .help = N_ ("Find faces, and keep their eyes, lips and skin"), .initial = TRUE,
    .advanced = TRUE },
  { "subject-mask", INK_LAYER, .label = N_ ("Subject mask"),
    .help =
        N_ ("A layer or channel that is white on the subject, in place of the one that is found"),
    .advanced = TRUE, .aux = INK_AUX_SUBJECT },
  { "show-subject", INK_SWITCH, .label = N_ ("Show the subject"),
    .help = N_ ("Show the picture with its background in red, in place of the result"),
    .advanced = TRUE, .for_mask = "false", .is_paint = TRUE },

  /* From an edge's strength to a line's opacity. */
  { "gain", INK_NUMBER, .label = N_ ("Gain"), .help = N_ ("Multiplies the strength of the edges"),
    .max = 1000, .slider_max = 20, .slider_gamma = 2 },
  { "denoise", INK_SWITCH, .label = N_ ("Denoise first"),
    .help = N_ ("Smooth grain away with the bilateral filter before looking for edges") },
  { "response", INK_CHOICE, .label = N_ ("Response"),
    .help = N_ ("How an edge's strength becomes a line's opacity"), .choices = &responses,
    .for_histogram = "linear" },
  { "midpoint", INK_NUMBER, .label = N_ ("Midpoint"),
    .help = N_ ("The value at which the result goes from off to on"), .initial = 0.2, .max = 10,
    .slider_max = 1 },
  { "steepness", INK_NUMBER, .label = N_ ("Steepness"),
    .help = N_ ("How sharply the result rises around the midpoint"), .initial = 32, .max = 10000,
    .slider_max = 200, .slider_gamma = 2 },

  /* Looks. */
  { "levels", INK_INTEGER, .label = N_ ("Levels"),
    .help = N_ ("The number of tones, and of saturations"), .initial = 6, .min = 2, .max = 64,
    .slider_max = 16 },
  { "colors", INK_INTEGER, .label = N_ ("Colors"),
    .help = N_ (
        "Use exactly this many flat colors. At 0 there is no limit, or all of the palette is used"),
    .max = INK_MAX_COLORS, .slider_max = 24 },
  { "palette", INK_PALETTE, .label = N_ ("Palette"),
    .help = N_ ("The colors to choose from. Without any, they come from the picture") },
  { "flat-art", INK_SWITCH, .label = N_ ("Keep flat art as it is"),
    .help =
        N_ ("A logo or a cartoon keeps its own colors and corners. When off, it is treated as a "
            "photo"),
    .initial = TRUE, .advanced = TRUE },
  { "pinned", INK_PALETTE, .label = N_ ("Pinned colors"),
    .help = N_ ("Colors that stay, while the others are found around them. “#0000ff=#ff0000” "
                "paints the blue in red"),
    .advanced = TRUE },
  { "lift", INK_NUMBER, .label = N_ ("Lighten a dark photo"),
    .help = N_ ("A darker subject is raised towards this tone, and keeps its hues"),
    .initial = 0.35, .max = 0.8, .advanced = TRUE },
  { "follow-scale", INK_SWITCH, .label = N_ ("Follow the picture's size"),
    .help = N_ ("Make all lengths longer on a larger picture, so that any size looks the same"),
    .initial = TRUE, .advanced = TRUE },
  { "seed", INK_INTEGER, .label = N_ ("Seed"),
    .help = N_ ("The same seed always gives the same picture"), .max = G_MAXINT, .slider_max = 100,
    .advanced = TRUE },

  /* Render passes. */
  { "depth", INK_LAYER, .label = N_ ("Depth"), .help = N_ ("The depth pass"), .aux = INK_AUX_DEPTH,
    .likely_names = { INK_DEPTH_WORDS, INK_MIST_WORDS } },
  { "normal", INK_LAYER, .label = N_ ("Normals"), .help = N_ ("The normal pass"),
    .aux = INK_AUX_NORMAL, .likely_names = { INK_NORMAL_WORDS } },
  { "id", INK_LAYER, .label = N_ ("ID"),
    .help = N_ ("A pass with one value or color for each object"), .aux = INK_AUX_ID,
    .likely_names = { INK_ID_WORDS, "crypto.*obj[^0-9]*00", "crypto[^0-9]*00|00 .crypto" } },
  { 0 },
};
