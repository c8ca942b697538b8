/* What each part of a stroke from render passes is. */
#pragma once

#include "found-lines.h"
#include "strokes.h"

typedef enum
{
  INK_LINE_CREASE,
  INK_LINE_OF_COLOR,
  /* Only the ID changes: the surface goes on. */
  INK_LINE_OF_MATERIAL,
  INK_LINE_SILHOUETTE,
  INK_LINE_KINDS,
  /* Too thin for a pen. */
  INK_LINE_FADED = INK_LINE_KINDS,
} InkLineKind;

/* One for each point of strokes that still lie on their pixels and have their weights. A few points
 * are of the kind of those around them. For g_free(). */
guint8 *ink_line_kinds_find (InkJob *job, const InkFoundLines *found, gboolean has_color_edges,
                             const InkStrokes *strokes);
/* The parts of finished strokes that are of one kind. */
InkStrokes *ink_line_kinds_pick (InkJob *job, const InkStrokes *strokes, const guint8 *kinds,
                                 InkLineKind kind);
