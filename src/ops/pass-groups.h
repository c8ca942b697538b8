/* The properties that outline and pass-edges share. */
#pragma once

#include "groups.h"
#include "outline.h"

extern const InkChoices ink_depth_choices, ink_normal_choices;

#define INK_DETECTION_PROPERTIES(depth_visible, normal_visible, crease_visible)                    \
  { INK_PROPERTY ("crease-angle", INK_NUMBER, detection.crease_angle),                             \
    .label = N_ ("Crease angle"),                                                                  \
    .help = N_ ("Faces that meet at more than this many degrees get a line"),                      \
    .initial = 45,                                                                                 \
    .least = 1,                                                                                    \
    .most = 180,                                                                                   \
    .visible = (crease_visible),                                                                   \
    .feeds = INK_FEEDS (INK_OUTLINE_DETECT) },                                                     \
      { INK_PROPERTY ("depth-step", INK_NUMBER, detection.least_step),                             \
        .label = N_ ("Smallest step"),                                                             \
        .help = N_ ("The smallest break in depth that gets a line: its size in pixels if it were " \
                    "seen from the side"),                                                         \
        .initial = 0.3,                                                                            \
        .least = 0.01,                                                                             \
        .most = 1000,                                                                              \
        .slider_most = 30,                                                                         \
        .slider_gamma = 3,                                                                         \
        .visible = (depth_visible),                                                                \
        .feeds = INK_FEEDS (INK_OUTLINE_DETECT) },                                                 \
      { INK_PROPERTY ("depth-encoding", INK_CHOICE, depth_encoding),                               \
        .label = N_ ("Depth values"),                                                              \
        .help = N_ ("What the depth pass's numbers mean"),                                         \
        .choices = &ink_depth_choices,                                                             \
        .visible = (depth_visible),                                                                \
        .advanced = TRUE,                                                                          \
        .feeds = INK_FEEDS (INK_OUTLINE_DETECT) },                                                 \
  {                                                                                                \
    INK_PROPERTY ("normal-encoding", INK_CHOICE, normal_encoding), .label = N_ ("Normal values"),  \
        .help = N_ ("The range of the normal pass's numbers"), .choices = &ink_normal_choices,     \
        .visible = (normal_visible), .advanced = TRUE, .feeds = INK_FEEDS (INK_OUTLINE_DETECT)     \
  }

#define INK_OUTLINE_PEN_PROPERTIES(initial_style)                                                  \
  INK_THIN_LINE_PROPERTIES (initial_style, INK_FEEDS (INK_OUTLINE_PEN)),                           \
      { INK_PROPERTY ("silhouette-weight", INK_NUMBER, silhouette_weight),                         \
        .label = N_ ("Silhouette weight"),                                                         \
        .help = N_ ("Multiplies the width where one object ends in front of another"),             \
        .initial = 1,                                                                              \
        .most = 4,                                                                                 \
        .feeds = INK_FEEDS (INK_OUTLINE_JOIN) },                                                   \
      { INK_PROPERTY ("crease-weight", INK_NUMBER, crease_weight),                                 \
        .label = N_ ("Crease weight"),                                                             \
        .help = N_ ("Multiplies the width where two faces meet"),                                  \
        .initial = 1,                                                                              \
        .most = 4,                                                                                 \
        .feeds = INK_FEEDS (INK_OUTLINE_JOIN) },                                                   \
      { INK_PROPERTY ("distance-fade", INK_NUMBER, distance_fade),                                 \
        .label = N_ ("Thin with distance"),                                                        \
        .help = N_ ("How much thinner the farthest lines are; needs depth"),                       \
        .most = 1,                                                                                 \
        .advanced = TRUE,                                                                          \
        .feeds = INK_FEEDS (INK_OUTLINE_PEN) },                                                    \
      { INK_PROPERTY ("max-density", INK_NUMBER, max_density),                                     \
        .label = N_ ("Density limit"),                                                             \
        .help = N_ ("Where ink would cover more than this share, lines get thinner and then "      \
                    "creases are left out"),                                                       \
        .initial = 0.5,                                                                            \
        .least = 0.05,                                                                             \
        .most = 1,                                                                                 \
        .advanced = TRUE,                                                                          \
        .feeds = INK_FEEDS (INK_OUTLINE_JOIN) },                                                   \
      INK_MIN_LENGTH_PROPERTY (7, INK_OUTLINE_JOIN), INK_TOLERANCE_PROPERTY (0.4)
