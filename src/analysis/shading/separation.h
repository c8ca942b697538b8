/* How much of the paper each pen is to cover, at each place. */
#pragma once

#include "grid.h"
#include "palette.h"
#include "working-copy.h"

#define INK_MAX_PENS 6

typedef struct
{
  int pens;
  InkGivenColors given;
  gboolean exposes, keeps_flat_art;
  /* The share of the lightening that three or more pens get. */
  float color_lift;
  float mask_strength;
} InkSeparationSettings;

/* Whether the pens have colours of their own, and not the one ink. */
static inline gboolean
ink_pens_are_colored (const InkSeparationSettings *settings)
{
  return settings->pens > 1 || settings->given.count;
}

typedef struct
{
  /* From the lightest pen to the darkest, which is how they are drawn. */
  int pens;
  InkColor colors[INK_MAX_PENS];
  InkGrid coverage[INK_MAX_PENS];
  /* The cosine and the sine of twice the angle at which the form runs. */
  InkGrid form[2];
  /* How many pixels of the picture a cell is wide. */
  float scale;
} InkSeparation;

INK_DECLARE_ANALYSIS (separation, InkSeparation, InkSeparationSettings)
