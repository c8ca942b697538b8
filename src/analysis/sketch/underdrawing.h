/* What a sketch in ink has whatever its detail. It is kept in three parts, each for as few settings
 * as it can be, so that a preview is quick. */
#pragma once

#include "inking.h"

/* With fewer, lips are left to a colour or a pencil. */
#define INK_FEW_BLACKS 0.2f

/* What no slider but the size changes. */
typedef struct
{
  /* Like the canvas, and for a plate of its own. It runs on under black cloth, and has no cells if
   * nothing is hatched. */
  InkGrid hatching;
  /* The others are as large as the photo's cues. These are the figure's, after a blur. */
  InkGrid calm_tone, calm_body, calm_hair;
  /* What a spot's depth gains by being sharp; and the most depth close by, at the fewest blacks and
   * at the most. */
  InkGrid spot_sharpness, spot_bottoms[2];
  /* NULL without a person. */
  InkStrokes *hems;
} InkGroundwork;

INK_DECLARE_ANALYSIS (groundwork, InkGroundwork, InkInkingSettings)

/* A figure's faces and silhouette, as an InkArtist starts with them. */
typedef struct
{
  InkGrid canvas, reserved, delicate, framed;
} InkUnderdrawing;

INK_DECLARE_ANALYSIS (underdrawing, InkUnderdrawing, InkInkingSettings)

/* A figure's hair and garments, or a scene's leaves and fur. Each has cells only if there is any.
 */
typedef struct
{
  /* Like the canvas. */
  InkGrid strands;
  /* As large as the photo's cues, and above 0 where they are solid ink. */
  InkGrid solid;
  /* At half that size: 1 well inside black cloth. */
  InkGrid black_cloth;
} InkDress;

INK_DECLARE_ANALYSIS (dress, InkDress, InkInkingSettings)

static inline InkInkingSettings
ink_groundwork_settings (const InkInkingSettings *settings)
{
  return (InkInkingSettings){ .cues = settings->cues,
                              .hatches = settings->hatches,
                              .ignores_figure = settings->ignores_figure };
}

static inline InkInkingSettings
ink_dress_settings (const InkInkingSettings *settings)
{
  return (InkInkingSettings){ .cues = settings->cues,
                              .blacks = settings->blacks,
                              .outlines = settings->outlines,
                              .weight = settings->weight,
                              .pressure = settings->pressure,
                              .strands = settings->strands,
                              .hatches = settings->hatches,
                              .ignores_figure = settings->ignores_figure };
}

static inline InkInkingSettings
ink_underdrawing_settings (const InkInkingSettings *settings)
{
  InkInkingSettings own = ink_dress_settings (settings);

  own.blacks = settings->blacks < INK_FEW_BLACKS ? 0 : INK_FEW_BLACKS;
  own.strands = (float)(settings->strands > 0);
  return own;
}
