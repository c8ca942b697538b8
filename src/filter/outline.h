#pragma once

#include "filter.h"
#include "passes/detect.h"
#include "style.h"

typedef enum
{
  INK_VIEW_RESULT,
  INK_VIEW_DEPTH,
  INK_VIEW_NORMAL,
  INK_VIEW_ID,
  INK_VIEW_COLOR,
} InkOutlineView;

typedef enum
{
  INK_PASS_DEPTH,
  INK_PASS_NORMAL,
  INK_PASS_ID,
  INK_PASS_PACKED,
} InkPassKind;

typedef enum
{
  INK_LAYOUT_AUTO,
  INK_LAYOUT_DEPTH_IN_ALPHA,
  INK_LAYOUT_DEPTH_IN_BLUE,
} InkPackedLayout;

typedef struct
{
  InkStyle style;
  InkDepthEncoding depth_encoding;
  InkNormalEncoding normal_encoding;
  InkDetection detection;
  float min_length, silhouette_weight, crease_weight, distance_fade, max_density, tolerance;
  /* Only for outline. */
  gboolean color_edges;
  float color_detail;
  InkOutlineView view;
  /* Only for pass-edges. */
  InkPassKind pass;
  InkPackedLayout layout;
} InkOutlineParams;

enum
{
  INK_OUTLINE_DETECT,
  INK_OUTLINE_JOIN,
  INK_OUTLINE_PEN
};

/* Its side inputs are the depth, normal and ID passes. */
extern const InkFilter ink_outline;
/* The same lines, with the input itself as the pass. */
extern const InkFilter ink_pass_edges;
