/* Reading a traced outline as a draughtsman drew it: straight sides, sharp corners, and curves. */
#pragma once

#include "fit.h"

typedef struct
{
  InkPolylines lines;
  /* For each point, what ink_fit_curves() takes as `is_corner`. */
  INK_LIST (guint8) marks;
} InkDraughted;

/* The points are about a pixel apart, and each line's may be off by its `slack`. Of a straight side
 * only the ends are left. The ends of open lines stay where they are. */
InkDraughted ink_draught (InkJob *job, const InkPolylines *traced, const float *slack);
void ink_draughted_clear (InkDraughted *draughted);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkDraughted, ink_draughted_clear)
