/* Properties that several operations share.
 *
 * A group stands in the middle of argument lists, so it never grows: a new shared property goes
 * at the end of each operation's list.
 */
#pragma once

#include "pen.h"
#include "property.h"

extern const InkChoices ink_style_choices, ink_response_choices;

#define INK_STYLE_PROPERTIES(initial_style, initial_ink)                                           \
  { INK_PROPERTY ("style", INK_CHOICE, style.mode), .label = N_ ("Style"),                         \
    .help = N_ ("What the lines are drawn on"), .choices = &ink_style_choices,                     \
    .initial = (initial_style) },                                                                  \
      { INK_PROPERTY ("ink", INK_COLOR, style.ink), .label = N_ ("Ink"),                           \
        .help = N_ ("The color of the lines"), .initial_color = (initial_ink),                     \
        .visible = "! style {white-on-black}" }

#define INK_WIDTH_PROPERTY(initial_width, when, first_stage)                                       \
  { INK_PROPERTY ("width", INK_NUMBER, style.width),                                               \
    .label = N_ ("Line width"),                                                                    \
    .help = N_ ("The width of the lines, in pixels"),                                              \
    .initial = (initial_width),                                                                    \
    .least = 0.1,                                                                                  \
    .most = INK_MOST_LINE_WIDTH,                                                                   \
    .slider_most = 12,                                                                             \
    .slider_gamma = 1.5,                                                                           \
    .visible = (when),                                                                             \
    .feeds = (first_stage) }

#define INK_THIN_LINE_PROPERTIES(initial_style, first_stage)                                       \
  INK_STYLE_PROPERTIES (initial_style, "black"), INK_WIDTH_PROPERTY (1, NULL, first_stage),        \
  {                                                                                                \
    INK_PROPERTY ("antialias", INK_SWITCH, style.antialias), .label = N_ ("Antialias"),            \
        .help = N_ ("Draw smooth lines; when off, a pixel is either ink or paper"),                \
        .initial = TRUE, .feeds = (first_stage)                                                    \
  }

#define INK_MIN_LENGTH_PROPERTY(initial_length, stage)                                             \
  { INK_PROPERTY ("min-length", INK_NUMBER, min_length),                                           \
    .label = N_ ("Shortest line"),                                                                 \
    .help = N_ ("Lines that are shorter than this many pixels and touch no other are left out"),   \
    .initial = (initial_length),                                                                   \
    .most = 10000,                                                                                 \
    .slider_most = 200,                                                                            \
    .slider_gamma = 2,                                                                             \
    .feeds = INK_FEEDS (stage) }

#define INK_TOLERANCE_PROPERTY(initial_tolerance)                                                  \
  { INK_PROPERTY ("tolerance", INK_NUMBER, tolerance),                                             \
    .label = N_ ("Path tolerance"),                                                                \
    .help = N_ ("How far a path or an SVG stroke may stray from its line, in pixels"),             \
    .initial = (initial_tolerance),                                                                \
    .least = 0.05,                                                                                 \
    .most = 50,                                                                                    \
    .slider_most = 5,                                                                              \
    .slider_gamma = 2,                                                                             \
    .advanced = TRUE }

#define INK_SIGMOID_PROPERTIES(midpoint_field, steepness_field, midpoint_visible,                  \
                               steepness_visible)                                                  \
  { INK_PROPERTY ("midpoint", INK_NUMBER, midpoint_field),                                         \
    .label = N_ ("Midpoint"),                                                                      \
    .help = N_ ("The value at which the result goes from off to on"),                              \
    .initial = 0.2,                                                                                \
    .most = 10,                                                                                    \
    .slider_most = 1,                                                                              \
    .visible = (midpoint_visible) },                                                               \
  {                                                                                                \
    INK_PROPERTY ("steepness", INK_NUMBER, steepness_field), .label = N_ ("Steepness"),            \
        .help = N_ ("How sharply the result rises around the midpoint"), .initial = 32,            \
        .most = 10000, .slider_most = 200, .slider_gamma = 2, .visible = (steepness_visible)       \
  }

/* Gain, denoising and the response curve. */
#define INK_STRENGTH_PROPERTIES(initial_gain)                                                      \
  { INK_PROPERTY ("gain", INK_NUMBER, gain),                                                       \
    .label = N_ ("Gain"),                                                                          \
    .help = N_ ("Multiplies the strength of the edges"),                                           \
    .initial = (initial_gain),                                                                     \
    .most = 1000,                                                                                  \
    .slider_most = 20,                                                                             \
    .slider_gamma = 2 },                                                                           \
      { INK_PROPERTY ("denoise", INK_SWITCH, denoise), .label = N_ ("Denoise first"),              \
        .help = N_ ("Smooth grain away with the bilateral filter before looking for edges") },     \
      { INK_PROPERTY ("response", INK_CHOICE, response.curve), .label = N_ ("Response"),           \
        .help = N_ ("How an edge's strength becomes a line's opacity"),                            \
        .choices = &ink_response_choices },                                                        \
      INK_SIGMOID_PROPERTIES (response.midpoint, response.steepness,                               \
                              "response {threshold, sigmoid}", "response {sigmoid}")

#define INK_LEVELS_PROPERTY(field, when)                                                           \
  { INK_PROPERTY ("levels", INK_INTEGER, field),                                                   \
    .label = N_ ("Levels"),                                                                        \
    .help = N_ ("The number of tones, and of saturations"),                                        \
    .initial = 6,                                                                                  \
    .least = 2,                                                                                    \
    .most = 64,                                                                                    \
    .slider_most = 16,                                                                             \
    .visible = (when) }

#define INK_SEED_PROPERTY(first_stage, when)                                                       \
  { INK_PROPERTY ("seed", INK_INTEGER, seed),                                                      \
    .label = N_ ("Seed"),                                                                          \
    .help = N_ ("The same seed always gives the same picture"),                                    \
    .most = G_MAXINT,                                                                              \
    .slider_most = 100,                                                                            \
    .visible = (when),                                                                             \
    .advanced = TRUE,                                                                              \
    .feeds = (first_stage) }

#define INK_DETAIL_PROPERTY(stage, when)                                                           \
  { INK_PROPERTY ("detail", INK_NUMBER, detail),                                                   \
    .label = N_ ("Detail"),                                                                        \
    .help = N_ ("From only the strongest lines at 0 to the faintest at 1"),                        \
    .initial = 0.5,                                                                                \
    .most = 1,                                                                                     \
    .visible = (when),                                                                             \
    .feeds = INK_FEEDS (stage) }
