/* In each round, a cell's odds are the network's times those of its colour in the whole picture.
 * Cells with no edge between them then share their odds. */
#include "settle.h"

#include "grid-specks.h"
#include "matte.h"

/* Of the picture. */
#define SMALLEST_SHARE 0.012
#define LARGEST_SHARE 0.97
#define ROUNDS 3
/* Neither the network nor a colour is ever certain. */
#define LEAST_CHANCE 0.04f
#define RAREST 3e-4f
#define STRONGEST_COLOR 3.0f
#define FOR_COLOR 0.7f
#define STEEPNESS 1.6f
/* How far odds are shared, in the long side; and the slope of colour that stops them. */
#define REACH 0.08f
#define EDGE 0.2f
/* A plain portrait's certain part has these shares of the picture, and of the mask. */
#define PORTRAIT_SHARE 0.17
#define CERTAIN_SHARE 0.85
/* Of the picture too. A smaller piece is an island. */
#define ISLAND 0.04f
#define LARGEST_EYE 0.008f
/* In the long side too. */
#define SCRAP_REACH 0.04f
#define BAND 0.016f
/* In the log of the odds. */
#define AGAINST_SCRAPS 0.8f
#define AGAINST_ISLANDS 4

double
ink_mask_doubt (InkJob *job, const InkGrid *mask)
{
  double area = 0, unsure = 0, whole = (double)mask->width * mask->height;

  INK_EACH_CELL (i, job, mask)
    {
      area += mask->at[i] > 0.5f;
      unsure += fabsf (mask->at[i] - 0.5f) < 0.4f;
    }
  return area < SMALLEST_SHARE * whole || area > LARGEST_SHARE * whole ? INFINITY : unsure / area;
}

static float
chance_of (float odds)
{
  return 1 / (1 + ink_exp (-STEEPNESS * odds));
}

static InkGrid
find_hindrance (InkJob *job, const InkColor *colors, const InkGrid *like, float reach)
{
  g_auto (InkGrid) channel = ink_grid_like (job, like);
  InkGrid hindrance = ink_grid_like (job, like);

  for (int c = 0; c < 3; c++)
    {
      INK_EACH_CELL (i, job, &channel)
        channel.at[i] = CLAMP (colors[i][c], 0.0f, 1.0f);

      g_auto (InkGrid) calm = ink_grid_blur (job, &channel, 1), slope = ink_grid_slope (job, &calm);
      INK_EACH_CELL (i, job, &slope)
        hindrance.at[i] += reach / (2 * EDGE) * slope.at[i];
    }
  return hindrance;
}

/* Writes the log of the odds that each colour is the subject's. */
static void
weigh_colors (InkJob *job, const InkColor *colors, const InkGrid *mask, float odds[INK_COLOR_BINS])
{
  float counts[INK_COLOR_BINS][2] = { 0 }, totals[2] = { 1, 1 };

  INK_EACH_CELL (i, job, mask)
    {
      float sureness = 2 * mask->at[i] - 1;

      counts[ink_color_bin (colors[i])][sureness > 0] += sureness * sureness;
      totals[sureness > 0] += sureness * sureness;
    }
  for (int bin = 0; bin < INK_COLOR_BINS; bin++)
    {
      float ratio =
          ink_log ((counts[bin][1] / totals[1] + RAREST) / (counts[bin][0] / totals[0] + RAREST));

      odds[bin] = CLAMP (ratio, -STRONGEST_COLOR, STRONGEST_COLOR);
    }
}

InkGrid
ink_mask_settle (InkJob *job, const InkReduced *picture, const InkGrid *mask)
{
  const InkColor *colors = (const InkColor *)picture->pixels;
  float reach = REACH * (float)MAX (mask->width, mask->height), of_color[INK_COLOR_BINS];
  g_auto (InkGrid) hindrance = find_hindrance (job, colors, mask, reach),
                   prior = ink_grid_like (job, mask);
  InkGrid settled = ink_grid_like (job, mask);

  INK_EACH_CELL (i, job, &prior)
    prior.at[i] = ink_log_odds (mask->at[i], LEAST_CHANCE);
  for (int round = 0; round < ROUNDS && !ink_job_stopped (job); round++)
    {
      weigh_colors (job, colors, round ? &settled : mask, of_color);
      INK_EACH_CELL (i, job, &settled)
        settled.at[i] = prior.at[i] + FOR_COLOR * of_color[ink_color_bin (colors[i])];
      ink_grid_level (job, &settled, &hindrance, reach);
      INK_EACH_CELL (i, job, &settled)
        settled.at[i] = chance_of (settled.at[i]);
    }
  return settled;
}

void
ink_mask_cut (InkJob *job, const InkGrid *mask, const InkGrid *less)
{
  g_auto (InkGrid) solid = ink_grid_like (job, mask);

  INK_EACH_CELL (i, job, &solid)
    solid.at[i] = less->at[i] - 0.5f;
  ink_grid_drop_specks (job, &solid, 0, LARGEST_EYE * (float)ink_grid_cells (job, mask), NULL);
  INK_EACH_CELL (i, job, &solid)
    if (solid.at[i] <= 0 || less->at[i] > 0.5f)
      mask->at[i] = less->at[i];
}

/* Whether the subject is large, and the network certain of nearly all of it. */
static gboolean
is_plain_portrait (InkJob *job, const InkGrid *mask)
{
  double certain = 0, area = 0;

  INK_EACH_CELL (i, job, mask)
    {
      certain += mask->at[i] > INK_CERTAIN;
      area += mask->at[i] > 0.5f;
    }
  return certain > PORTRAIT_SHARE * mask->width * mask->height && certain > CERTAIN_SHARE * area;
}

void
ink_mask_trim (InkJob *job, const InkReduced *picture, const InkGrid *mask)
{
  const InkColor *colors = (const InkColor *)picture->pixels;
  float side = (float)MAX (mask->width, mask->height), of_color[INK_COLOR_BINS];

  if (!is_plain_portrait (job, mask))
    return;

  g_auto (InkGrid) hindrance = find_hindrance (job, colors, mask, SCRAP_REACH * side),
                   odds = ink_grid_like (job, mask), unsure = ink_grid_like (job, mask),
                   mainland = ink_grid_like (job, mask);
  INK_EACH_CELL (i, job, mask)
    {
      odds.at[i] = mask->at[i] > INK_CERTAIN ? 1 : MIN (mask->at[i], 0.5f);
      mainland.at[i] = mask->at[i] - 0.5f;
      unsure.at[i] = mask->at[i] > 0.1f && mask->at[i] < INK_CERTAIN;
    }
  weigh_colors (job, colors, &odds, of_color);

  ink_grid_drop_specks (job, &mainland, ISLAND * (float)ink_grid_cells (job, mask), 0, NULL);

  /* Every border is unsure, but only in a narrow band. */
  g_auto (InkGrid) doubt = ink_grid_blur (job, &unsure, BAND * side),
                   around = ink_grid_blur (job, mask, REACH * side);
  /* Shoulders run out at the foot of the picture, where the network is less sure of them. */
  INK_EACH_CELL (i, job, mask)
    odds.at[i] = ink_log_odds (mask->at[i], LEAST_CHANCE / 4)
                 + FOR_COLOR * of_color[ink_color_bin (colors[i])]
                 - (AGAINST_SCRAPS * ink_ramp (around.at[i], 1, 0.6f)
                    + AGAINST_ISLANDS * (float)(mainland.at[i] <= 0 && mask->at[i] > 0.5f))
                       * ink_ramp (ink_grid_middle (mask, i).y / (float)mask->height, 1, 0.8f);
  ink_grid_level (job, &odds, &hindrance, SCRAP_REACH * side);
  INK_EACH_CELL (i, job, mask)
    odds.at[i] =
        mask->at[i]
        + ink_ramp (doubt.at[i], 0.35f, 0.5f) * MIN (chance_of (odds.at[i]) - mask->at[i], 0.0f);
  ink_mask_cut (job, mask, &odds);
}
