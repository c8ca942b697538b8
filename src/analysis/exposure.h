/* Lifting a dark photo, with its hues kept. */
#pragma once

#include "analysis.h"

#define INK_EXPOSURE_STEPS 256

typedef struct
{
  /* The subject's middle tone is raised towards this. At 0, nothing changes. */
  float lift;
  /* However dark it is, and with its lightest tenth left as paper. */
  gboolean is_for_ink;
  /* For colour: a face keeps its tone, unless the whole picture is dim. */
  gboolean keeps_skin;
} InkExposureSettings;

typedef struct
{
  /* For tones from 0 to 1: the new tone, and the factor for the distance from grey. */
  float tone[INK_EXPOSURE_STEPS + 2], chroma[INK_EXPOSURE_STEPS + 2];
} InkExposure;

INK_DECLARE_ANALYSIS (exposure, InkExposure, InkExposureSettings)

static inline void
ink_need_lift (InkNeeds *needs, float lift)
{
  if (lift > 0)
    ink_need_exposure (needs, (InkExposureSettings){ .lift = lift, .keeps_skin = TRUE });
}

/* NULL if there is nothing to do, which those below take too. */
static inline const InkExposure *
ink_get_lift (const InkRun *run, float lift)
{
  return lift > 0
             ? ink_get_exposure (run, (InkExposureSettings){ .lift = lift, .keeps_skin = TRUE })
             : NULL;
}

float ink_exposure_of_tone (const InkExposure *exposure, float tone);
/* Of a colour that is not weighted by alpha. */
InkColor ink_exposure_of (const InkExposure *exposure, InkColor color);
void ink_exposure_apply (const InkExposure *exposure, const InkPixels *pixels);
/* For luminance that is weighted by alpha. */
void ink_exposure_apply_to_tones (const InkExposure *exposure, const InkPlane *tones,
                                  const InkPlane *alpha);
