#include "emphasis.h"

#include "reduced.h"

static gpointer
read_mask (const InkRun *run)
{
  InkEmphasis *emphasis = g_new0 (InkEmphasis, 1);
  int factor = ink_reduction_for (run->input, INK_EMPHASIS_PIXELS);
  g_autoptr (InkReduced) mask =
      run->aux[INK_AUX_MASK] ? ink_reduced_new (run->job, run->aux[INK_AUX_MASK], factor) : NULL;

  if (!mask)
    return emphasis;
  emphasis->scale = (float)factor;
  emphasis->mask = ink_grid_new (run->job, mask->source.width, mask->source.height);
  INK_EACH_CELL (i, run->job, &emphasis->mask)
    {
      const float *rgb = mask->pixels + 4 * i;
      float white = rgb[0] * ink_luma[0] + rgb[1] * ink_luma[1] + rgb[2] * ink_luma[2];

      emphasis->mask.at[i] = CLAMP (white, 0.0f, 1.0f);
    }
  return emphasis;
}

static void
free_emphasis (gpointer emphasis)
{
  ink_grid_clear (&((InkEmphasis *)emphasis)->mask);
  g_free (emphasis);
}

const InkAnalysis ink_emphasis_analysis = { .name = "emphasis",
                                            .run = read_mask,
                                            .free = free_emphasis };
