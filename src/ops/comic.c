#include "look-groups.h"
#include "operations.h"

typedef InkComicParams Params;

static const InkChoices colorings = { "InkfacetColoring",
                                      {
                                          { "toon", N_ ("Toon shading") },
                                          { "distorted", N_ ("Straying color") },
                                      } };

static const InkProperty properties[] = {
  { INK_PROPERTY ("colored", INK_SWITCH, has_color), .label = N_ ("Color"),
    .help = N_ ("When off, the ink is on white paper"), .initial = TRUE },
  { INK_PROPERTY ("coloring", INK_CHOICE, coloring), .label = N_ ("Coloring"),
    .help = N_ ("Flat tones, or a wash that strays over the lines"), .choices = &colorings,
    .visible = "colored" },
  INK_LEVELS_PROPERTY (levels, "colored"),
  INK_TOON_PROPERTIES (toon., "colored & coloring {toon}", TRUE),
  INK_DISTORT_PROPERTIES (distort., "colored & coloring {distorted}", TRUE),
  { INK_PROPERTY ("hatching", INK_SWITCH, has_hatching), .label = N_ ("Hatching"),
    .help = N_ ("Shade the shadows with ink"), .initial = TRUE },
  INK_HATCH_PROPERTIES (hatch., "hatching", "hatching & pattern {strokes}", TRUE, 0.36, 0.45),
  { INK_PROPERTY ("hatch-width", INK_NUMBER, hatch.style.width), .label = N_ ("Hatching width"),
    .help = N_ ("The width of a stroke or a dot, in pixels"), .initial = 1, .least = 0.1,
    .most = INK_MOST_LINE_WIDTH, .slider_most = 12, .slider_gamma = 1.5, .visible = "hatching",
    .advanced = TRUE },
  { INK_PROPERTY ("lines", INK_SWITCH, has_lines), .label = N_ ("Ink lines"),
    .help = N_ ("Draw outlines: from the render passes if any are given, else from the picture"),
    .initial = TRUE, .feeds = INK_FEEDS (INK_COMIC_FIND) },
  INK_DETAIL_PROPERTY (INK_COMIC_CHOOSE, "lines"),
  INK_WIDTH_PROPERTY (2, "lines", INK_FEEDS (INK_COMIC_PEN)),
  INK_STROKE_PROPERTIES (line_art., 0.6, 0.7, "lines", TRUE, INK_COMIC_PEN),
  INK_CLOSE_GAPS_PROPERTY (line_art., 8, "lines", TRUE, INK_COMIC_CHOOSE),
  { INK_PROPERTY ("follow-scale", INK_SWITCH, line_art.follow_scale),
    .label = N_ ("Lines follow the picture's size"),
    .help = N_ ("Draw wider lines on a larger photo, so that any size looks the same"),
    .initial = TRUE, .visible = "lines", .advanced = TRUE, .feeds = INK_FEEDS (INK_COMIC_CHOOSE) },
  { INK_PROPERTY ("ink", INK_COLOR, style.ink), .label = N_ ("Ink"),
    .help = N_ ("The color of the lines"), .initial_color = "black",
    .visible = "lines | hatching" },
  { INK_PROPERTY ("antialias", INK_SWITCH, style.antialias), .label = N_ ("Antialias"),
    .help = N_ ("Draw smooth lines; when off, a pixel is either ink or paper"), .initial = TRUE,
    .advanced = TRUE, .feeds = INK_FEEDS (INK_COMIC_PEN) },
  INK_SEED_PROPERTY (0, NULL),
  { 0 },
};

const InkOperationInfo ink_comic_operation = {
  .name = "comic",
  .title = N_ ("Comic"),
  .description =
      N_ ("Turn a photo or a render into an illustration with color, hatching and ink lines"),
  .categories = "artistic",
  .filter = &ink_comic,
  .properties = properties,
  .guides_are_passes = TRUE,
  .parts = { { &ink_toon_operation, offsetof (Params, toon) },
             { &ink_color_distort_operation, offsetof (Params, distort) },
             { &ink_hatch_operation, offsetof (Params, hatch) },
             { &ink_line_art_operation, offsetof (Params, line_art) },
             { &ink_outline_operation, offsetof (Params, outline) } },
};
