/* In each round, a cell's odds are the network's times those of its colour in the whole picture.
 * Cells with no edge between them then share their odds. */
#include "settle.h"

#include "matte.h"
#include "portable.h"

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
    prior.at[i] = ink_log ((mask->at[i] + LEAST_CHANCE) / (1 + LEAST_CHANCE - mask->at[i]));
  for (int round = 0; round < ROUNDS && !ink_job_stopped (job); round++)
    {
      weigh_colors (job, colors, round ? &settled : mask, of_color);
      INK_EACH_CELL (i, job, &settled)
        settled.at[i] = prior.at[i] + FOR_COLOR * of_color[ink_color_bin (colors[i])];
      ink_grid_level (job, &settled, &hindrance, reach);
      INK_EACH_CELL (i, job, &settled)
        settled.at[i] = 1 / (1 + ink_exp (-STEEPNESS * settled.at[i]));
    }
  return settled;
}
