#include "exposure.h"

#include "portable.h"
#include "subject/faces.h"
#include "tones.h"

/* A night stays a night, and dark skin stays dark. */
#define STRONGEST_GAMMA 0.62f
#define DIMMEST_WHITE 0.5f
/* The lightest tones are often a face, and get no lighter than this. */
#define HIGHLIGHT 0.88f
#define LIGHTEST_BLACK 0.08f
/* A curve that rises any faster out of black shows only noise. */
#define TOE 0.04f
#define FEATURE_CONTRAST 0.008f
#define FINE_TONES 256
#define FLAT_TONES 12
#define FLAT_SHARE 0.85
/* What a face's tone may change by; and the white from which a picture is dim, and very dim. */
#define SKIN_CHANGE 0.02f
#define DIM_WHITE 0.6f
#define VERY_DIM_WHITE 0.3f
/* So many pixels of a row are lifted at a time. */
#define PIECE 128

static InkWorkingSize
size_for (const InkExposureSettings *settings)
{
  return (InkWorkingSize){ .automatic_pixels = settings->is_for_ink ? 500000 : 150000 };
}

typedef struct
{
  /* These tones become black and white. The middle one is then raised by a gamma. */
  float black, middle, white, strongest_gamma;
  /* How much of all that is done. */
  float amount;
} Levels;

/* Returns the share of the picture that has features, and writes their dark, middle and light tone.
 */
static float
measure_features (InkJob *job, const InkTones *tones, float levels[3])
{
  static const float shares[] = { 0.01f, 0.55f, 0.9f };
  float per_tone = (tones->levels[2] - tones->levels[0]) / tones->white;
  g_auto (InkGrid) fine = ink_grid_blur (job, &tones->tone, 1),
                   coarse = ink_grid_blur (job, &tones->tone, 3),
                   is_feature = ink_grid_like (job, &tones->tone);
  gsize count = 0;

  INK_EACH_CELL (i, job, &is_feature)
    count +=
        (gsize)(is_feature.at[i] = per_tone * fabsf (fine.at[i] - coarse.at[i]) > FEATURE_CONTRAST);
  for (int k = 0; k < 3; k++)
    levels[k] =
        tones->levels[0] + per_tone * ink_grid_quantile (job, &fine, &is_feature, shares[k]);
  return (float)count / (float)MAX (ink_grid_cells (job, &is_feature), 1);
}

/* Flat art has nearly all of its area in a few tones. A photo has not, however dark it is. */
static gboolean
is_flat_art (InkJob *job, const InkTones *tones)
{
  int counts[FINE_TONES + 2] = { 0 };
  gsize flat = 0;

  INK_EACH_CELL (i, job, &tones->tone)
    counts[1 + (int)(CLAMP (tones->tone.at[i] / tones->white, 0.0f, 1.0f) * (FINE_TONES - 1))]++;
  for (int k = 0; k < FLAT_TONES; k++)
    {
      int *peak = counts + 1;

      for (int *count = peak; count <= counts + FINE_TONES; count++)
        peak = *count > *peak ? count : peak;
      for (int *count = peak - 1; count <= peak + 1; *count++ = 0)
        flat += *count;
    }
  return (double)flat > FLAT_SHARE * (double)ink_grid_cells (job, &tones->tone);
}

static Levels
find_levels (InkJob *job, const InkTones *tones, const InkExposureSettings *settings)
{
  /* A small lift stretches little, so that the setting has no jump at 0. */
  float stretch = MIN (2 * settings->lift, 1.0f), features[3],
        share = measure_features (job, tones, features), white = MAX (features[2], 0.15f);

  if (settings->is_for_ink)
    return (Levels){ MIN (features[0], 0.3f * white), features[1], white, 0.13f,
                     CLAMP ((share - 0.2f) * 8, 0.0f, 1.0f) };
  return (Levels){ stretch * CLAMP (tones->levels[0], 0.0f, LIGHTEST_BLACK), tones->levels[1],
                   1 + stretch * (CLAMP (tones->levels[2] / HIGHLIGHT, DIMMEST_WHITE, 1.0f) - 1),
                   STRONGEST_GAMMA, is_flat_art (job, tones) ? 0 : MIN (50 * share, 1.0f) };
}

static inline float
look_up (const float *table, float tone)
{
  float place = (tone > 0 ? MIN (tone, 1.0f) : 0) * INK_EXPOSURE_STEPS;
  int i = (int)place;

  return table[i] + (place - (float)i) * (table[i + 1] - table[i]);
}

/* The share of a curve that the faces can bear. Dark skin is no dark exposure. */
static float
bearable_share (const InkFaces *faces, const float *curve, float white)
{
  float allowed = SKIN_CHANGE + 0.3f * ink_ramp (white, DIM_WHITE, VERY_DIM_WHITE), most = allowed;

  for (gsize k = 0; k < faces->list.count; k++)
    {
      InkColor skin = faces->list.at[k].skin / faces->gain;
      float tone = skin[0] * ink_luma[0] + skin[1] * ink_luma[1] + skin[2] * ink_luma[2];

      most = MAX (most, fabsf (look_up (curve, tone) - tone));
    }
  return allowed / most;
}

/* A picture without features, such as a gradient or a tint, keeps its tones. So does flat art. */
static gpointer
measure (const InkRun *run)
{
  const InkExposureSettings *settings = run->params;
  const InkTones *tones = ink_get_tones (run, size_for (settings));
  Levels levels = find_levels (run->job, tones, settings);
  InkExposure *exposure = g_new0 (InkExposure, 1);
  float range = levels.white - levels.black, toe = settings->is_for_ink ? 0 : TOE,
        middle = CLAMP ((levels.middle - levels.black) / range, 0.01f, 0.99f),
        gamma = CLAMP (ink_log (settings->lift) / ink_log (middle), levels.strongest_gamma, 1.0f),
        foot = ink_pow (toe, gamma), head = ink_pow (1 + toe, gamma);

  for (int i = 0; i < INK_EXPOSURE_STEPS + 2; i++)
    {
      float tone = (float)i / INK_EXPOSURE_STEPS,
            stretched = CLAMP ((tone - levels.black) / range, 0.0f, 1.0f),
            lifted = (ink_pow (stretched + toe, gamma) - foot) / (head - foot);

      exposure->tone[i] = tone + levels.amount * (lifted - tone);
    }

  float share = settings->keeps_skin && run->sight.faces
                    ? bearable_share (run->sight.faces, exposure->tone, tones->levels[2])
                    : 1;
  for (int i = 0; i < INK_EXPOSURE_STEPS + 2; i++)
    {
      float tone = (float)i / INK_EXPOSURE_STEPS;

      exposure->tone[i] += (1 - share) * (tone - exposure->tone[i]);
      exposure->chroma[i] = ink_pow ((exposure->tone[i] + TOE) / (tone + TOE), 0.82f);
    }
  return exposure;
}

float
ink_exposure_of_tone (const InkExposure *exposure, float tone)
{
  return exposure ? look_up (exposure->tone, tone) : tone;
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

/* Only the look-up itself takes one pixel at a time. The loops around it are done on vectors. */
static void
look_up_piece (const float *table, const float *restrict tones, float *restrict out, int count)
{
  int steps[PIECE];
  float below[PIECE], above[PIECE];

  for (int i = 0; i < count; i++)
    {
      out[i] = MIN (MAX (tones[i], 0.0f), 1.0f) * INK_EXPOSURE_STEPS;
      steps[i] = (int)out[i];
    }
  for (int i = 0; i < count; i++)
    {
      below[i] = table[steps[i]];
      above[i] = table[steps[i] + 1];
    }
  for (int i = 0; i < count; i++)
    out[i] = below[i] + (out[i] - (float)steps[i]) * (above[i] - below[i]);
}

static void
expose_piece (const InkExposure *exposure, const InkPixels *pixels, gssize first, int count)
{
  float alphas[PIECE], tones[PIECE] = { 0 }, lifted[PIECE], chromas[PIECE];

  for (int i = 0; i < count; i++)
    alphas[i] = pixels->channels == 4 ? MAX (pixels->plane[3].data[first + i], 1e-6f) : 1;
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < count; i++)
      tones[i] += (pixels->plane[c].data[first + i] /= alphas[i]) * ink_luma[c];
  look_up_piece (exposure->tone, tones, lifted, count);
  look_up_piece (exposure->chroma, tones, chromas, count);
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < count; i++)
      {
        float *value = pixels->plane[c].data + first + i;

        *value = MIN (MAX (lifted[i] + (*value - tones[i]) * chromas[i], 0.0f), 1.0f) * alphas[i];
      }
}

void
ink_exposure_apply (const InkExposure *exposure, const InkPixels *pixels)
{
  const InkPlane *plane = pixels->plane;

  for (int y = 0; exposure && y < plane->rect.height; y++)
    for (int x = 0; x < plane->rect.width; x += PIECE)
      expose_piece (exposure, pixels, y * plane->stride + x, MIN (plane->rect.width - x, PIECE));
}

void
ink_exposure_apply_to_tones (const InkExposure *exposure, const InkPlane *tones,
                             const InkPlane *alpha)
{
  for (int y = 0; exposure && y < tones->rect.height; y++)
    for (int x = 0; x < tones->rect.width; x += PIECE)
      {
        float *row = tones->data + y * tones->stride + x, plain[PIECE];
        const float *alphas = alpha->data + y * tones->stride + x;
        int count = MIN (tones->rect.width - x, PIECE);

        for (int i = 0; i < count; i++)
          plain[i] = row[i] / MAX (alphas[i], 1e-6f);
        look_up_piece (exposure->tone, plain, row, count);
        for (int i = 0; i < count; i++)
          row[i] *= alphas[i];
      }
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_tones (needs, size_for (settings));
}

const InkAnalysis ink_exposure_analysis = {
  .name = "exposure", .list_needs = list_needs, .run = measure, .free = g_free
};
