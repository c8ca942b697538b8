/* Where lines meet, their pixels are drawn towards each other. This gives each its own curve back.
 */
#pragma once

#include "strokes.h"

/* The stroke that has a point. */
InkSpan ink_strokes_line_of (const InkStrokes *strokes, gsize point);
/* Points `from` to `to` of a line lie in a junction. If the line is one curve on both sides, they
 * move onto that, and it returns TRUE. */
gboolean ink_line_cross_junction (InkVec *point, InkSpan line, int from, int to);
/* Takes each end along its own stroke to the stroke that it rests on. */
void ink_strokes_reach_hosts (InkStrokes *strokes);
