#include "backdrop.h"

#define BACKDROP_PIXELS 30000
/* In its pixels. */
#define BACKDROP_SIGMA 2.0f

static gpointer
blur_background (const InkRun *run)
{
  InkJob *job = run->job;
  const InkSubject *subject = ink_get_subject (run, INK_NO_SETTINGS);
  InkBackdrop *backdrop = g_new0 (InkBackdrop, 1);

  if (subject->sureness == INK_SUBJECT_NONE || subject->sureness == INK_SUBJECT_CUT_OUT)
    return backdrop;

  InkReduced *small = backdrop->colors =
      ink_reduced_new (job, run->input, ink_reduction_for (run->input, BACKDROP_PIXELS));
  if (!small)
    return backdrop;

  g_auto (InkGrid) weighted = ink_grid_new (job, small->source.width, small->source.height);
  for (int c = 0; c < 4; c++)
    {
      INK_EACH_CELL (i, job, &weighted)
        weighted.at[i] = small->pixels[4 * i + c]
                         * (1.001f
                            - ink_subject_at (subject, ink_times (ink_grid_middle (&weighted, i),
                                                                  (float)small->factor)));

      g_auto (InkGrid) smooth = ink_grid_blur (job, &weighted, BACKDROP_SIGMA);
      INK_EACH_CELL (i, job, &smooth)
        small->pixels[4 * i + c] = smooth.at[i];
    }
  return backdrop;
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_subject (needs, INK_NO_SETTINGS);
}

static void
free_backdrop (gpointer backdrop)
{
  g_clear_pointer (&((InkBackdrop *)backdrop)->colors, ink_reduced_free);
  g_free (backdrop);
}

const InkAnalysis ink_backdrop_analysis = {
  .name = "backdrop", .list_needs = list_needs, .run = blur_background, .free = free_backdrop
};

static void
calm_row (const InkTreatedPicture *self, InkRect row, const float *cover, InkColor *blurred,
          InkColor *pixels)
{
  if (self->backdrop)
    ink_reduced_sample_row (self->backdrop, row.x, row.y, row.width, blurred);
  for (int x = 0; x < row.width; x++)
    {
      InkColor color = pixels[x];

      if (self->backdrop)
        color +=
            (blurred[x] / MAX (blurred[x][3], 1e-9f) - color) * (self->blurring * (1 - cover[x]));
      color += (1 / self->sight.gain - color) * (self->fading * (1 - cover[x]));
      color[3] = pixels[x][3];
      pixels[x] = color;
    }
}

static void
fetch (const InkSource *source, InkRect rect, InkFetch as, gpointer out)
{
  const InkTreatedPicture *self = (const InkTreatedPicture *)source;
  g_autoptr (InkScratch) scratch = ink_scratch_new ();
  InkColor *pixels = out, *spare = ink_scratch_take (scratch, sizeof (InkColor) * rect.width);

  ink_source_copy (self->sight.photo, rect, scratch, out, (gssize)4 * rect.width);

  const float *cover = ink_subject_cover (self->sight.subject, self->given, rect, pixels, scratch);
  for (int y = rect.y; y < ink_rect_bottom (rect); y++, pixels += rect.width, cover += rect.width)
    if (self->sight.calms)
      calm_row (self, (InkRect){ rect.x, y, rect.width, 1 }, cover, spare, pixels);
    else
      for (int x = 0; x < rect.width; x++)
        pixels[x][3] *= cover[x];
}

InkTreatedPicture
ink_treated_picture (const InkRun *run, float fading, float blurring)
{
  InkTreatedPicture picture = { { run->input->width, run->input->height, 0, 4, fetch },
                                run->sight,
                                run->aux[INK_AUX_SUBJECT],
                                blurring > 0 ? ink_get_backdrop (run, INK_NO_SETTINGS)->colors
                                             : NULL,
                                fading,
                                blurring };

  return picture;
}
