#include "emphasis.h"

#include "subject/faces.h"
#include "subject/subject.h"

#define FOR_CALM (-0.22f)
#define FOR_FEATURES 0.2f
#define FOR_CHEEKS (-0.08f)
/* In cells. The subject's own outline is no part of the background. */
#define OUTLINE_ROOM 4

static void
find_bias (const InkRun *run, InkEmphasis *emphasis)
{
  const InkFaces *faces = run->sight.faces;
  const InkSubject *subject = run->sight.subject;

  if (!faces && !run->sight.calms)
    return;
  emphasis->bias = run->sight.calms ? ink_grid_dilate (run->job, &subject->mask, OUTLINE_ROOM)
                                    : ink_grid_like (run->job, &faces->skin);
  emphasis->bias_scale = run->sight.calms ? subject->scale : faces->scale;
  INK_EACH_CELL (i, run->job, &emphasis->bias)
    {
      InkVec at = ink_times (ink_grid_middle (&emphasis->bias, i), emphasis->bias_scale);
      float *bias = emphasis->bias.at + i,
            oval = faces ? ink_faces_at (faces, &faces->ovals, at) : 0;

      *bias = run->sight.calms ? FOR_CALM * (1 - MAX (*bias, oval)) : 0;
      if (faces && oval > 0)
        {
          float feature = ink_faces_at (faces, &faces->features, at);

          *bias += FOR_FEATURES * feature + FOR_CHEEKS * (1 - feature) * MAX (2 * oval - 1, 0.0f);
        }
    }
}

static gpointer
weigh (const InkRun *run)
{
  InkEmphasis *emphasis = g_new0 (InkEmphasis, 1);
  int factor = ink_reduction_for (run->input, INK_EMPHASIS_PIXELS);
  g_autoptr (InkReduced) mask =
      run->aux[INK_AUX_MASK] ? ink_reduced_new (run->job, run->aux[INK_AUX_MASK], factor) : NULL;

  find_bias (run, emphasis);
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
  ink_grid_clear (&((InkEmphasis *)emphasis)->bias);
  g_free (emphasis);
}

const InkAnalysis ink_emphasis_analysis = { .name = "emphasis",
                                            .run = weigh,
                                            .free = free_emphasis };
