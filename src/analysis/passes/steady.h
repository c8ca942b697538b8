/* Lines that do not flicker from frame to frame. What is only just a line is decided along its
 * length, and fades where it would otherwise come and go. */
#pragma once

#include "kinds.h"

/* Of a thin map: takes out the lines that are nearly all faint. */
void ink_pass_map_judge (InkJob *job, const InkLineMap *flags, InkLineMap *map);
/* From 0 to 1 for each point of strokes that still lie on their pixels. For g_free(). */
float *ink_pass_strokes_sureness (InkJob *job, const InkLineMap *flags, const InkStrokes *strokes);
/* Multiplies the weights. Points that are left with little get the kind INK_LINE_FADED. */
void ink_pass_strokes_steady (InkJob *job, const float *sureness, InkStrokes *strokes,
                              guint8 *kinds);
