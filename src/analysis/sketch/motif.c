/* What a scene is about lies towards its middle, and has other colours than its rim. */
#include "figure.h"

#include "subject/settle.h"

/* In cells of the cues. */
#define MOTIF_CELL 4
/* The chance of being the motif, before the colours are asked. */
#define AT_RIM 0.25f
#define IN_MIDDLE 0.75f

void
ink_figure_find_motif (InkJob *job, InkFigure *figure, const InkSource *picture)
{
  g_autoptr (InkReduced) copy = ink_reduced_new (job, picture, MOTIF_CELL);

  if (!copy)
    return;

  g_auto (InkGrid) chance = ink_grid_new (job, copy->source.width, copy->source.height);
  INK_EACH_CELL (i, job, &chance)
    {
      InkVec at = ink_grid_middle (&chance, i),
             away = { at.x / (float)chance.width - 0.5f, at.y / (float)chance.height - 0.5f };

      chance.at[i] = AT_RIM + (IN_MIDDLE - AT_RIM) * ink_ramp (ink_length (away), 0.55f, 0.2f);
    }

  g_auto (InkGrid) settled = ink_mask_settle (job, copy, &chance),
                   wider = ink_grid_dilate (job, &settled, 4),
                   motif = ink_grid_blur (job, &wider, 3);
  figure->interest = ink_grid_new (job, picture->width, picture->height);
  INK_EACH_CELL (i, job, &figure->interest)
    figure->interest.at[i] =
        0.7f
        + 0.57f
              * ink_grid_sample (
                  &motif, ink_times (ink_grid_middle (&figure->interest, i), 1.0f / MOTIF_CELL));
}
