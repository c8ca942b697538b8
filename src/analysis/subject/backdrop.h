/* A picture whose background is calm, or gone. */
#pragma once

#include "subject.h"

/* The background's colours, blurred, with none of the subject's among them. */
typedef struct
{
  InkReduced *colors;
} InkBackdrop;

INK_DECLARE_ANALYSIS (backdrop, InkBackdrop, InkNoSettings)

typedef struct
{
  InkSource source;
  InkSight sight;
  const InkSource *given;
  const InkReduced *backdrop;
  float fading, blurring;
} InkTreatedPicture;

/* As the run's sight says. With `blurring`, the run has the backdrop. */
InkTreatedPicture ink_treated_picture (const InkRun *run, float fading, float blurring);
