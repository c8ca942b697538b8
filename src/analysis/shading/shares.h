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
  gboolean exposes;
  float mask_strength;
} InkShareSettings;

/* Whether the pens have colours of their own, and not the one ink. */
static inline gboolean
ink_shares_are_colored (const InkShareSettings *settings)
{
  return settings->pens > 1 || settings->given.count;
}

typedef struct
{
  /* From the lightest pen to the darkest, which is how they are drawn. */
  int pens;
  InkColor colors[INK_MAX_PENS];
  InkGrid shares[INK_MAX_PENS];
  /* The cosine and the sine of twice the angle at which the form runs. */
  InkGrid form[2];
  /* How many pixels of the picture a cell is wide. */
  float scale;
} InkShares;

INK_DECLARE_ANALYSIS (shares, InkShares, InkShareSettings)
