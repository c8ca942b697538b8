/* What counts as black and as white. A black dog or a white dress must keep its tone, so a photo is
 * hardly stretched, unless its faces show that it is faded or far too dark. */
#include "figure.h"

#define LIGHTEST_BLACK 0.07f
#define DIMMEST_WHITE 0.72f
/* A faded photo's black lies so far under its darkest pupil, and is no lighter than the second. */
#define UNDER_PUPIL 0.06f
#define FADED_BLACK 0.3f
/* A dark photo's white against its lightest tone; and the least. */
#define HEADROOM 1.3f
#define DARKEST_WHITE 0.25f

static float
darkest_in_eyes (const InkGrid *tone, const InkFaces *faces, float scale)
{
  float darkest = 1;

  for (gsize k = 0; k < 2 * faces->list.count; k++)
    {
      InkFaceOutline eye =
          ink_face_outline (&faces->list.at[k / 2], INK_FACE_EYE + k % 2, 1 / scale);

      INK_EACH_CELL_NEAR (i, at, &eye, 1, tone)
        darkest = MIN (darkest, tone->at[i]);
    }
  return darkest;
}

void
ink_figure_find_tone (InkJob *job, InkFigure *figure, const InkTones *tones, const InkFaces *faces,
                      float scale)
{
  float low = tones->levels[0], high = tones->levels[2], lightest_black = LIGHTEST_BLACK,
        dimmest_white = DIMMEST_WHITE;

  figure->tone = ink_grid_like (job, &tones->tone);
  INK_EACH_CELL (i, job, &tones->tone)
    figure->tone.at[i] = low + tones->tone.at[i] / tones->white * (high - low);
  if (faces && !ink_job_stopped (job))
    {
      float pupil = darkest_in_eyes (&figure->tone, faces, scale);

      dimmest_white = CLAMP (HEADROOM * high, DARKEST_WHITE, DIMMEST_WHITE);
      lightest_black = CLAMP (MIN (pupil, low) - UNDER_PUPIL, LIGHTEST_BLACK, FADED_BLACK);
    }

  float black = MIN (low, lightest_black), range = MAX (high, dimmest_white) - black;
  INK_EACH_CELL (i, job, &figure->tone)
    figure->tone.at[i] = (figure->tone.at[i] - black) / range;
}
