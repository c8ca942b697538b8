/* Each crest is scored by a sum of cues, and then by the company that it keeps along its chain.
 * The weights were tuned by the boundary score on the training photos of BSDS500.
 */
#include "contours.h"

#include "chains.h"
#include "cues.h"
#include "hysteresis.h"
#include "thresholds.h"

#define FOR_FINE_STEP 1.3f
#define FOR_COARSE_STEP 0.05f
#define FOR_HUE_CHANGE 0.25f
#define FOR_OTHER_COLORS 1.3f
#define AGAINST_BUSY_SIDES 0.75f
#define AGAINST_AFFINITY 0.3f
#define FOR_LENGTH 0.15f
#define OWN_SHARE 0.2f
#define CHAIN_MEMORY 0.98f
#define EVEN_ODDS 1.9f

/* A crest this much fainter than the picture's main edges is not looked at. */
#define FAINTEST_CREST 0.1f
#define SIDE_REACH 7
/* Two sizes of palette, as either alone splits some object's colours by accident. */
#define PALETTES 2

typedef struct
{
  InkCues cues;
  InkPalette palette[PALETTES];
  float contrast;
  InkLineMap *crests;
  float *score;
} Judge;

static inline gsize
index_at (const InkLineMap *map, InkVec from, InkVec way, float distance)
{
  int x = (int)(from.x + way.x * distance), y = (int)(from.y + way.y * distance);

  return (gsize)CLAMP (y, 0, map->height - 1) * map->width + CLAMP (x, 0, map->width - 1);
}

/* χ² between the colours in a patch on each side, from 0 for the same mix to 1. A texture is a
 * mix of colours, so this is the gradient of texture too. */
static float
other_colors (const Judge *self, InkVec at, InkVec across)
{
  float counts[PALETTES][2][INK_MOST_COLORS] = { 0 }, total = 0, sum = 0;

  for (int aside = -6; aside <= 6; aside += 2)
    for (int away = 2; away <= 12 - ABS (aside) / 2; away += 2)
      {
        InkVec from = { at.x - across.y * (float)aside, at.y + across.x * (float)aside };

        for (int side = 0; side < 2; side++)
          {
            gsize i = index_at (self->crests, from, across, (float)(side ? away : -away));

            for (int p = 0; p < PALETTES; p++)
              counts[p][side][self->palette[p].color[i]]++;
          }
        total += 2 * PALETTES;
      }
  for (int p = 0; p < PALETTES; p++)
    for (int k = 0; k < INK_MOST_COLORS; k++)
      sum += (counts[p][0][k] - counts[p][1][k]) * (counts[p][0][k] - counts[p][1][k])
             / (counts[p][0][k] + counts[p][1][k] + 1e-3f);
  return sum / total;
}

static float
score_crest (const Judge *self, int x, int y)
{
  const InkCues *cues = &self->cues;
  const InkLineMap *map = self->crests;
  InkVec at = { (float)x + 0.5f, (float)y + 0.5f },
         across = cues->across[(gsize)y * map->width + x];
  gsize near[2], far[2];
  float per_contrast = 1 / self->contrast, affinity = 0;

  for (int side = 0; side < 2; side++)
    {
      near[side] = index_at (map, at, across, side ? 3 : -3);
      far[side] = index_at (map, at, across, side ? SIDE_REACH : -SIDE_REACH);
    }
  for (int p = 0; p < PALETTES; p++)
    affinity +=
        self->palette[p].affinity[self->palette[p].color[near[0]]][self->palette[p].color[near[1]]]
        / PALETTES;

  InkTone coarse = (cues->coarse[far[0]] - cues->coarse[far[1]]) * per_contrast;
  float fine = ink_strength_decode (cues->ridges->strength[ink_framed_index (map->stride, x, y)])
               * per_contrast;
  /* An outline has at least one calm side; a hair in fur has none. */
  float busyness = MIN (cues->busyness[far[0]], cues->busyness[far[1]]) * per_contrast;

  return FOR_FINE_STEP * logf (fine + 0.1f)
         + FOR_COARSE_STEP * logf (sqrtf (ink_tone_squared (coarse)) + 0.1f)
         + FOR_HUE_CHANGE * logf (sqrtf (coarse[1] * coarse[1] + coarse[2] * coarse[2]) + 0.1f)
         + FOR_OTHER_COLORS * other_colors (self, at, across)
         - AGAINST_BUSY_SIDES * logf (busyness + 0.08f) - AGAINST_AFFINITY * affinity;
}

static void
score_row (int y, InkScratch *scratch, gpointer data)
{
  const Judge *self = data;
  const InkLineMap *map = self->crests;

  for (int x = 0; (x = ink_line_map_next (map, x, map->width, y)) < map->width; x++)
    self->score[ink_framed_index (map->stride, x, y)] = score_crest (self, x, y);
}

/* A pixel's odds come mostly from its chain: from its length, and from its scores, of which the
 * nearer count for more. `before` is as long as the chain. */
static void
judge_chain (const Judge *self, const guint32 *pixel, int count, InkVec *before)
{
  guint16 *strength = self->cues.ridges->strength;
  float for_length = FOR_LENGTH * logf ((float)MIN (count, 100));
  InkVec sum = { 0, 0 };

  for (int i = 0; i < count; i++)
    before[i] = sum =
        ink_plus (ink_times (sum, CHAIN_MEMORY), (InkVec){ self->score[pixel[i]], 1 });
  sum = (InkVec){ 0, 0 };
  for (int i = count; i-- > 0;)
    {
      InkVec both = ink_plus (before[i], sum);
      float own = self->score[pixel[i]];
      guint16 odds = ink_strength_encode (
          expf (OWN_SHARE * own + (1 - OWN_SHARE) * both.x / both.y + for_length - EVEN_ODDS));

      strength[pixel[i]] = MAX (strength[pixel[i]], odds);
      sum = ink_times (ink_plus (sum, (InkVec){ own, 1 }), CHAIN_MEMORY);
    }
}

static void
judge_chains (InkJob *job, const Judge *self)
{
  g_auto (InkChains) graph = ink_chains_new (job, self->crests);
  g_autofree InkVec *spare = ink_job_new (job, InkVec, graph.pixels.count);

  if (ink_job_stopped (job))
    return;
  memset (self->cues.ridges->strength, 0,
          sizeof (guint16) * ink_framed_size (self->crests->width, self->crests->height));
  for (gsize i = 0; i < graph.chains.count; i++)
    judge_chain (self, graph.pixels.at + graph.chains.at[i].first, graph.chains.at[i].count, spare);
}

InkRidges *
ink_contours_find (InkJob *job, const InkSource *picture)
{
  Judge judge = { .cues = ink_cues_new (job, picture),
                  .score =
                      ink_job_new (job, float, ink_framed_size (picture->width, picture->height)) };
  InkRidges *ridges = NULL;

  if (!ink_job_stopped (job))
    {
      judge.contrast = ink_threshold_for_detail (judge.cues.ridges, 0.5f);
      float faintest = MAX (FAINTEST_CREST * judge.contrast, 1.5f / 255);

      judge.crests = ink_hysteresis (job, judge.cues.ridges, faintest, faintest);
      for (int p = 0; p < PALETTES; p++)
        ink_palette_init (job, &judge.palette[p], judge.cues.fine, picture->width, picture->height,
                          INK_MOST_COLORS >> p, 6);
    }
  if (ink_job_for_each (job, picture->height, score_row, &judge))
    {
      judge_chains (job, &judge);
      ridges = g_steal_pointer (&judge.cues.ridges);
    }
  for (int p = 0; p < PALETTES; p++)
    g_free (judge.palette[p].color);
  g_clear_pointer (&judge.crests, ink_line_map_free);
  g_free (judge.score);
  ink_cues_clear (&judge.cues);
  return ridges;
}
