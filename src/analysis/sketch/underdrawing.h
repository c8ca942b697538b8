/* What a sketch has whatever its detail: a figure's faces, silhouette and strands, and where it is
 * black or hatched. It is kept, so that a preview of the other settings is quick. */
#pragma once

#include "inking.h"

typedef struct
{
  /* As an InkArtist starts with them. */
  InkGrid canvas, reserved, delicate, framed;
  /* Like the canvas, and for a plate of its own. It has no cells if nothing is hatched. */
  InkGrid hatching;
  /* The others are as large as the photo's cues, and have no cells where there is none of it.
   * This is above 0 where hair or a garment is solid ink. */
  InkGrid dress;
  /* 1 well inside black cloth. */
  InkGrid black_cloth;
  /* How far each place is darker than those around it, and the most of that close by. */
  InkGrid spot_depths, spot_bottoms;
} InkUnderdrawing;

INK_DECLARE_ANALYSIS (underdrawing, InkUnderdrawing, InkInkingSettings)

static inline InkInkingSettings
ink_underdrawing_settings (const InkInkingSettings *settings)
{
  return (InkInkingSettings){ .cues = settings->cues,
                              .blacks = settings->blacks,
                              .outlines = settings->outlines,
                              .weight = settings->weight,
                              .pressure = settings->pressure,
                              .strands = settings->strands,
                              .closed_only = settings->closed_only,
                              .hatches = settings->hatches,
                              .ignores_figure = settings->ignores_figure };
}
