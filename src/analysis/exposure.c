#include "exposure.h"

#include "portable.h"
#include "tones.h"

/* A night stays a night, and dark skin stays dark. */
#define STRONGEST_GAMMA 0.62f
#define DIMMEST_WHITE 0.5f
/* The lightest tones are often a face, and get no lighter than this. */
#define HIGHLIGHT 0.88f
#define LIGHTEST_BLACK 0.08f
/* A curve that rises any faster out of black shows only noise. */
#define TOE 0.04f

static const InkWorkingSize size = { .automatic_pixels = 150000 };

static gpointer
measure (const InkRun *run)
{
  const float *levels = ink_get_tones (run, size)->levels,
              lift = ((const InkExposureSettings *)run->params)->lift;
  InkExposure *exposure = g_new0 (InkExposure, 1);
  /* A small lift stretches little, so that the setting has no jump at 0. */
  float stretch = MIN (2 * lift, 1.0f), black = stretch * CLAMP (levels[0], 0.0f, LIGHTEST_BLACK),
        white = 1 + stretch * (CLAMP (levels[2] / HIGHLIGHT, DIMMEST_WHITE, 1.0f) - 1),
        middle = CLAMP ((levels[1] - black) / (white - black), 0.01f, 0.99f),
        gamma = CLAMP (ink_log (lift) / ink_log (middle), STRONGEST_GAMMA, 1.0f),
        foot = ink_pow (TOE, gamma), head = ink_pow (1 + TOE, gamma);

  for (int i = 0; i < INK_EXPOSURE_STEPS + 2; i++)
    {
      float tone = (float)i / INK_EXPOSURE_STEPS,
            stretched = CLAMP ((tone - black) / (white - black), 0.0f, 1.0f);

      exposure->tone[i] = (ink_pow (stretched + TOE, gamma) - foot) / (head - foot);
      exposure->chroma[i] = ink_pow ((exposure->tone[i] + TOE) / (tone + TOE), 0.82f);
    }
  return exposure;
}

static inline float
look_up (const float *table, float tone)
{
  float place = (tone > 0 ? MIN (tone, 1.0f) : 0) * INK_EXPOSURE_STEPS;
  int i = (int)place;

  return table[i] + (place - (float)i) * (table[i + 1] - table[i]);
}

InkColor
ink_exposure_of (const InkExposure *exposure, InkColor color)
{
  if (!exposure)
    return color;

  float tone = color[0] * ink_luma[0] + color[1] * ink_luma[1] + color[2] * ink_luma[2];
  InkColor lifted =
      look_up (exposure->tone, tone) + (color - tone) * look_up (exposure->chroma, tone);
  for (int c = 0; c < 3; c++)
    color[c] = CLAMP (lifted[c], 0.0f, 1.0f);
  return color;
}

void
ink_exposure_apply (const InkExposure *exposure, const InkPixels *pixels)
{
  const InkPlane *plane = pixels->plane;

  for (int y = 0; exposure && y < plane->rect.height; y++)
    for (gssize i = y * plane->stride, end = i + plane->rect.width; i < end; i++)
      {
        float alpha = pixels->channels == 4 ? MAX (plane[3].data[i], 1e-6f) : 1;
        InkColor color = { plane[0].data[i], plane[1].data[i], plane[2].data[i], 0 };

        color = ink_exposure_of (exposure, color / alpha) * alpha;
        for (int c = 0; c < 3; c++)
          plane[c].data[i] = color[c];
      }
}

void
ink_exposure_apply_to_tones (const InkExposure *exposure, const InkPlane *tones,
                             const InkPlane *alpha)
{
  for (int y = 0; exposure && y < tones->rect.height; y++)
    for (gssize i = y * tones->stride, end = i + tones->rect.width; i < end; i++)
      tones->data[i] =
          alpha->data[i] * look_up (exposure->tone, tones->data[i] / MAX (alpha->data[i], 1e-6f));
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_tones (needs, size);
}

const InkAnalysis ink_exposure_analysis = {
  .name = "exposure", .list_needs = list_needs, .run = measure, .free = g_free
};
