/* What was found in render passes: first joined into thin lines, then linked into strokes. */
#pragma once

#include "kinds.h"
#include "stroke-pen.h"

typedef enum
{
  INK_VIEW_RESULT,
  INK_VIEW_DEPTH,
  INK_VIEW_NORMAL,
  INK_VIEW_ID,
  INK_VIEW_COLOR,
} InkOutlineView;

typedef struct
{
  InkFindingSettings found;
  InkOutlineView view;
  gboolean color_edges;
  float color_detail, min_length, silhouette_weight, crease_weight, max_density;
} InkJoiningSettings;

gboolean ink_joining_reads_input (const InkJoiningSettings *settings);

typedef struct
{
  InkJoiningSettings joined;
  InkNib nib;
  float distance_fade;
} InkPassStrokeSettings;

typedef struct
{
  InkStrokePen *pen;
  /* An InkLineKind for each of its points. */
  guint8 *kinds;
} InkPassStrokes;

INK_DECLARE_ANALYSIS (joined_lines, InkLineMap, InkJoiningSettings)
INK_DECLARE_ANALYSIS (pass_strokes, InkPassStrokes, InkPassStrokeSettings)

static inline float
ink_widest_pass_line (const InkPassStrokeSettings *settings)
{
  return settings->nib.width
         * MAX (settings->joined.silhouette_weight, settings->joined.crease_weight);
}

static inline float
ink_weight_of_kind (const InkJoiningSettings *settings, InkLineKind kind)
{
  return kind >= INK_LINE_OF_MATERIAL ? settings->silhouette_weight : settings->crease_weight;
}
