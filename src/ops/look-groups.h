/* The properties that comic shares with the operations that it is made of. `part` is the path to
 * their parameters within Params, with its dot, or nothing. */
#pragma once

#include "comic.h"
#include "groups.h"

extern const InkChoices ink_pattern_choices;

#define INK_CLOSE_GAPS_PROPERTY(part, initial_length, when, is_advanced, stage)                    \
  { INK_PROPERTY ("close-gaps", INK_NUMBER, part close_gaps),                                      \
    .label = N_ ("Close gaps"),                                                                    \
    .help = N_ ("Carry loose ends on by up to this many pixels to reach another line; 0 is off"),  \
    .initial = (initial_length),                                                                   \
    .most = 250,                                                                                   \
    .slider_most = 100,                                                                            \
    .slider_gamma = 2,                                                                             \
    .visible = (when),                                                                             \
    .advanced = (is_advanced),                                                                     \
    .feeds = INK_FEEDS (stage) }

#define INK_STROKE_PROPERTIES(part, initial_taper, initial_pressure, when, is_advanced, stage)     \
  { INK_PROPERTY ("taper", INK_NUMBER, part taper),                                                \
    .label = N_ ("Taper"),                                                                         \
    .help = N_ ("How gradually a stroke thins out at a loose end"),                                \
    .initial = (initial_taper),                                                                    \
    .most = 1,                                                                                     \
    .visible = (when),                                                                             \
    .advanced = (is_advanced),                                                                     \
    .feeds = INK_FEEDS (stage) },                                                                  \
  {                                                                                                \
    INK_PROPERTY ("pressure", INK_NUMBER, part pressure), .label = N_ ("Weight by strength"),      \
        .help = N_ ("How much thinner faint lines are than strong ones"),                          \
        .initial = (initial_pressure), .most = 1, .visible = (when), .advanced = (is_advanced),    \
        .feeds = INK_FEEDS (stage)                                                                 \
  }

#define INK_TOON_PROPERTIES(part, when, is_advanced)                                               \
  { INK_PROPERTY ("smoothing", INK_INTEGER, part smoothing),                                       \
    .label = N_ ("Smoothing"),                                                                     \
    .help = N_ ("Texture smaller than about this many pixels gets no bands of its own"),           \
    .initial = 8,                                                                                  \
    .most = 48,                                                                                    \
    .slider_most = 32,                                                                             \
    .visible = (when),                                                                             \
    .advanced = (is_advanced) },                                                                   \
  {                                                                                                \
    INK_PROPERTY ("softness", INK_NUMBER, part softness), .label = N_ ("Softness"),                \
        .help = N_ ("How gradually one band turns into the next"), .initial = 0.06, .most = 1,     \
        .visible = (when), .advanced = (is_advanced)                                               \
  }

#define INK_DISTORT_PROPERTIES(part, when, is_advanced)                                            \
  { INK_PROPERTY ("reduction", INK_NUMBER, part reduction),                                        \
    .label = N_ ("Reduction"),                                                                     \
    .help = N_ ("Colors have the detail of a picture this many times smaller"),                    \
    .initial = 4,                                                                                  \
    .least = 1,                                                                                    \
    .most = 64,                                                                                    \
    .slider_most = 24,                                                                             \
    .visible = (when),                                                                             \
    .advanced = (is_advanced) },                                                                   \
      { INK_PROPERTY ("stray-distance", INK_NUMBER, part stray_distance),                          \
        .label = N_ ("Straying"),                                                                  \
        .help = N_ ("How far color strays, in pixels"),                                            \
        .initial = 7,                                                                              \
        .most = 128,                                                                               \
        .slider_most = 40,                                                                         \
        .visible = (when),                                                                         \
        .advanced = (is_advanced) },                                                               \
  {                                                                                                \
    INK_PROPERTY ("wave-size", INK_INTEGER, part wave_size), .label = N_ ("Wave size"),            \
        .help = N_ ("The length of the waves that it strays in, in pixels"), .initial = 24,        \
        .least = 2, .most = 2000, .slider_most = 200, .slider_gamma = 2, .visible = (when),        \
        .advanced = (is_advanced)                                                                  \
  }

#define INK_HATCH_PROPERTIES(part, when, for_strokes, is_advanced, initial_lightest,               \
                             initial_coverage)                                                     \
  { INK_PROPERTY ("pattern", INK_CHOICE, part pattern),                                            \
    .label = N_ ("Pattern"),                                                                       \
    .help = N_ ("Strokes, or the ordered dots of a 1-bit screen"),                                 \
    .choices = &ink_pattern_choices,                                                               \
    .visible = (when),                                                                             \
    .advanced = (is_advanced) },                                                                   \
      { INK_PROPERTY ("spacing", INK_NUMBER, part spacing),                                        \
        .label = N_ ("Spacing"),                                                                   \
        .help = N_ ("From one stroke to the next, in pixels"),                                     \
        .initial = 5,                                                                              \
        .least = 2,                                                                                \
        .most = 200,                                                                               \
        .slider_most = 40,                                                                         \
        .slider_gamma = 1.5,                                                                       \
        .visible = (for_strokes) },                                                                \
      { INK_PROPERTY ("angle", INK_NUMBER, part angle),                                            \
        .label = N_ ("Angle"),                                                                     \
        .help = N_ ("The first direction of the strokes, in degrees"),                             \
        .initial = 40,                                                                             \
        .least = -180,                                                                             \
        .most = 180,                                                                               \
        .visible = (for_strokes),                                                                  \
        .advanced = (is_advanced) },                                                               \
      { INK_PROPERTY ("directions", INK_INTEGER, part layers),                                     \
        .label = N_ ("Directions"),                                                                \
        .help = N_ ("How many directions the darkest tones are hatched in"),                       \
        .initial = 3,                                                                              \
        .least = 1,                                                                                \
        .most = INK_MOST_HATCH_LAYERS,                                                             \
        .visible = (for_strokes),                                                                  \
        .advanced = (is_advanced) },                                                               \
      { INK_PROPERTY ("waver", INK_NUMBER, part waver),                                            \
        .label = N_ ("Waver"),                                                                     \
        .help = N_ ("From ruled strokes at 0 to a shaky hand at 1"),                               \
        .initial = 0.3,                                                                            \
        .most = 1,                                                                                 \
        .visible = (for_strokes),                                                                  \
        .advanced = (is_advanced) },                                                               \
      { INK_PROPERTY ("bend", INK_NUMBER, part bend),                                              \
        .label = N_ ("Bend with the form"),                                                        \
        .help = N_ ("How much the strokes curve over light and shade, as in an engraving"),        \
        .most = 1,                                                                                 \
        .visible = (for_strokes),                                                                  \
        .advanced = (is_advanced) },                                                               \
      { INK_PROPERTY ("lightest", INK_NUMBER, part lightest),                                      \
        .label = N_ ("Lightest shaded tone"),                                                      \
        .help = N_ ("Tones lighter than this get no ink"),                                         \
        .initial = (initial_lightest),                                                             \
        .least = 0.01,                                                                             \
        .most = 1,                                                                                 \
        .visible = (when) },                                                                       \
  {                                                                                                \
    INK_PROPERTY ("coverage", INK_NUMBER, part coverage), .label = N_ ("Coverage"),                \
        .help = N_ ("The share of the paper that is covered where the picture is black"),          \
        .initial = (initial_coverage), .most = 2, .slider_most = 1, .visible = (when),             \
        .advanced = (is_advanced)                                                                  \
  }
