/* A border that runs through a sofa or a table is drawn as a line that is not there. So cells of
 * like colour are tied together, and the mask becomes the cheapest cut (Boykov and Jolly, 2001). */
#include "settle.h"

#include "min-cut.h"

/* The guided filter that follows finds the finer border. */
#define WORKING_PIXELS 110000
/* What a border costs where there is no edge, in odds over this share of the subject's size,
 * which is the root of its area. */
#define TENSION 0.2f
/* The share of that which even the clearest edge costs. */
#define LEAST_TIE 0.005f
/* A step in colour halves a tie if it is this, and this share of the steps around it. */
#define FAINT_STEP 0.0035f
#define AMONG_STEPS 0.2f
/* Of the subject's size too. */
#define AROUND 0.04f
#define FOR_HUE 1.5f
#define LEAST_CHANCE 0.01f
/* In the log of the odds. A cut would rather be short, which costs ears and fingers. */
#define FOR_SUBJECT 0.5f

/* Light has the weights of Rec. 601, by which JPEG keeps it sharper than the hues. */
static float
step_between (InkColor one, InkColor other)
{
  InkColor step = one - other;
  float light = 0.3f * step[0] + 0.59f * step[1] + 0.11f * step[2], red = step[0] - light,
        blue = step[2] - light;

  return sqrtf (light * light + FOR_HUE * FOR_HUE * (red * red + 0.5f * blue * blue));
}

static void
find_ties (InkJob *job, const InkColor *colors, const InkGrid *mask, InkGrid ties[INK_TIE_WAYS])
{
  float size = sqrtf (ink_grid_extent (job, mask).area);
  g_auto (InkGrid) mean = ink_grid_like (job, mask);

  for (int way = 0; way < INK_TIE_WAYS; way++)
    {
      InkVec away = { (float)ink_tie_x[way], (float)ink_tie_y[way] };

      ties[way] = ink_grid_like (job, &mean);
      INK_EACH_CELL (i, job, &mean)
        {
          gsize next = ink_grid_index (&mean, ink_plus (ink_grid_middle (&mean, i), away));

          ties[way].at[i] = fminf (step_between (colors[i], colors[next]), 1) / ink_length (away);
          mean.at[i] += ties[way].at[i] / INK_TIE_WAYS;
        }
    }

  g_auto (InkGrid) around = ink_grid_blur (job, &mean, 1 + AROUND * size);
  for (int way = 0; way < INK_TIE_WAYS; way++)
    INK_EACH_CELL (i, job, &around)
      {
        float edge = ties[way].at[i] / (FAINT_STEP + AMONG_STEPS * around.at[i]);

        ties[way].at[i] =
            TENSION * size * (LEAST_TIE + 1 / (1 + edge * edge)) / (way % 2 ? (float)G_SQRT2 : 1);
      }
}

void
ink_mask_snap (InkJob *job, const InkReduced *picture, const InkGrid *mask)
{
  g_autoptr (InkReduced) small = ink_reduced_to (job, &picture->source, WORKING_PIXELS);
  InkGrid ties[INK_TIE_WAYS];

  if (!small)
    return;

  float factor = (float)small->factor;
  g_auto (InkGrid) odds = ink_grid_new (job, small->source.width, small->source.height);
  INK_EACH_CELL (i, job, &odds)
    odds.at[i] = ink_grid_sample (mask, ink_times (ink_grid_middle (&odds, i), factor));
  find_ties (job, (const InkColor *)small->pixels, &odds, ties);
  INK_EACH_CELL (i, job, &odds)
    odds.at[i] = FOR_SUBJECT + ink_log_odds (odds.at[i], LEAST_CHANCE);
  ink_min_cut (job, &odds, ties);
  INK_EACH_CELL (i, job, mask)
    mask->at[i] = ink_grid_sample (&odds, ink_times (ink_grid_middle (mask, i), 1 / factor));
  for (int way = 0; way < INK_TIE_WAYS; way++)
    ink_grid_clear (ties + way);
}
