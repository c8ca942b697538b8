/* The pixels at which render passes change from one surface to another. */
#pragma once

#include "analysis.h"
#include "detect.h"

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
  InkDepthEncoding depth_encoding;
  InkNormalEncoding normal_encoding;
  InkDetection detection;
  /* If set, the input is that pass, and the aux inputs are not read. */
  gboolean reads_input;
  InkPassKind pass;
  InkPackedLayout layout;
} InkFindingSettings;

typedef struct
{
  InkPassLines lines;
  /* As it was surveyed. Its source is void. */
  InkNormalPass normal;
  /* Some pass is antialiased: the pixels are not yet clean lines. */
  gboolean is_soft, has_fillets;
  /* As they were read; automatic where there is no such pass. */
  InkDepthEncoding depth_encoding;
  InkNormalEncoding normal_encoding;
} InkFoundLines;

INK_DECLARE_ANALYSIS (found_lines, InkFoundLines, InkFindingSettings)
