/* Where the paper ends. A plane has the paper's tone for each cell. */
#pragma once

#include "job.h"
#include "plane.h"

/* The tone of a cell that is no paper. Nothing is darker, so nothing is ink there. */
#define INK_DESK (-1.0f)

void ink_mark_desk (InkJob *job, const InkPlane *paper, float white);
/* Cells are coarser than the edge of a shadow or a page, whose dark side would look like a stroke.
 */
void ink_widen_shadows (InkJob *job, const InkPlane *paper);
