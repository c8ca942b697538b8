/* Each crest is scored by a sum of cues, and then by the company that it keeps along its chain.
 * The weights were tuned by the boundary score on the training photos of BSDS500;
 * tests/bench/boundaries.py checks them. */
#include "contours.h"

#include "cues.h"
#include "edges/hysteresis.h"
#include "edges/thresholds.h"
#include "flow.h"
#include "lines/chains.h"
#include "portable.h"

/* The size of the working copy; with a scale of the user's, its limit. */
#define AUTOMATIC_PIXELS 240000
#define MAX_PIXELS 4000000
#define FLOW_SPREAD 1.5f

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
/* Two sets of colour classes, as either alone splits some object's colours by accident. */
#define CLASS_SETS 2

typedef struct
{
  InkCues cues;
  const InkVec *flow;
  InkColorClasses classes[CLASS_SETS];
  float contrast;
  InkLineMap *crests;
  float *score;
} Scorer;

static inline gsize
index_at (const InkLineMap *map, InkVec from, InkVec way, float distance)
{
  int x = (int)(from.x + way.x * distance), y = (int)(from.y + way.y * distance);

  return (gsize)CLAMP (y, 0, map->height - 1) * map->width + CLAMP (x, 0, map->width - 1);
}

/* χ² between the colours in a patch on each side, from 0 for the same mix to 1. A texture is a
 * mix of colours, so this is the gradient of texture too. */
static float
other_colors (const Scorer *self, InkVec at, InkVec across)
{
  float counts[CLASS_SETS][2][INK_MAX_COLOR_CLASSES] = { 0 }, total = 0, sum = 0;

  for (int aside = -6; aside <= 6; aside += 2)
    for (int away = 2; away <= 12 - ABS (aside) / 2; away += 2)
      {
        InkVec from = { at.x - across.y * (float)aside, at.y + across.x * (float)aside };

        for (int side = 0; side < 2; side++)
          {
            gsize i = index_at (self->crests, from, across, (float)(side ? away : -away));

            for (int p = 0; p < CLASS_SETS; p++)
              counts[p][side][self->classes[p].color[i]]++;
          }
        total += 2 * CLASS_SETS;
      }
  for (int p = 0; p < CLASS_SETS; p++)
    for (int k = 0; k < INK_MAX_COLOR_CLASSES; k++)
      sum += (counts[p][0][k] - counts[p][1][k]) * (counts[p][0][k] - counts[p][1][k])
             / (counts[p][0][k] + counts[p][1][k] + 1e-3f);
  return sum / total;
}

static float
score_crest (const Scorer *self, int x, int y)
{
  const InkCues *cues = &self->cues;
  const InkLineMap *map = self->crests;
  InkVec at = { (float)x + 0.5f, (float)y + 0.5f }, across = self->flow[(gsize)y * map->width + x];
  gsize near[2], far[2];
  float per_contrast = 1 / self->contrast, affinity = 0;

  for (int side = 0; side < 2; side++)
    {
      near[side] = index_at (map, at, across, side ? 3 : -3);
      far[side] = index_at (map, at, across, side ? SIDE_REACH : -SIDE_REACH);
    }
  for (int p = 0; p < CLASS_SETS; p++)
    affinity +=
        self->classes[p].affinity[self->classes[p].color[near[0]]][self->classes[p].color[near[1]]]
        / CLASS_SETS;

  InkColor coarse = (cues->coarse[far[0]] - cues->coarse[far[1]]) * per_contrast;
  float fine = ink_strength_decode (cues->ridges->strength[ink_framed_index (map->stride, x, y)])
               * per_contrast;
  /* An outline has at least one calm side; a hair in fur has none. */
  float busyness = MIN (cues->busyness[far[0]], cues->busyness[far[1]]) * per_contrast;

  return FOR_FINE_STEP * ink_log (fine + 0.1f)
         + FOR_COARSE_STEP * ink_log (sqrtf (ink_color_squared (coarse)) + 0.1f)
         + FOR_HUE_CHANGE * ink_log (sqrtf (coarse[1] * coarse[1] + coarse[2] * coarse[2]) + 0.1f)
         + FOR_OTHER_COLORS * other_colors (self, at, across)
         - AGAINST_BUSY_SIDES * ink_log (busyness + 0.08f) - AGAINST_AFFINITY * affinity;
}

static void
score_row (int y, InkScratch *scratch, gpointer data)
{
  const Scorer *self = data;
  const InkLineMap *map = self->crests;

  for (int x = 0; (x = ink_line_map_next (map, x, map->width, y)) < map->width; x++)
    self->score[ink_framed_index (map->stride, x, y)] = score_crest (self, x, y);
}

/* A pixel's odds come mostly from its chain: from its length, and from its scores, of which the
 * nearer count for more. `before` is as long as the chain. */
static void
score_chain (const Scorer *self, const guint32 *pixel, int count, InkVec *before)
{
  guint16 *strength = self->cues.ridges->strength;
  float for_length = FOR_LENGTH * ink_log ((float)MIN (count, 100));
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
          ink_exp (OWN_SHARE * own + (1 - OWN_SHARE) * both.x / both.y + for_length - EVEN_ODDS));

      strength[pixel[i]] = MAX (strength[pixel[i]], odds);
      sum = ink_times (ink_plus (sum, (InkVec){ own, 1 }), CHAIN_MEMORY);
    }
}

static void
score_chains (InkJob *job, const Scorer *self)
{
  g_auto (InkChains) graph = ink_chains_new (job, self->crests);
  g_autofree InkVec *spare = ink_job_new (job, InkVec, graph.pixels.count);

  if (ink_job_stopped (job))
    return;
  memset (self->cues.ridges->strength, 0,
          sizeof (guint16) * ink_framed_size (self->crests->width, self->crests->height));
  for (gsize i = 0; i < graph.chains.count; i++)
    score_chain (self, graph.pixels.at + graph.chains.at[i].first, graph.chains.at[i].count, spare);
}

static InkRidges *
score_crests (InkJob *job, const InkSource *picture, const InkVec *flow)
{
  Scorer scorer = { .cues = ink_cues_new (job, picture),
                    .flow = flow,
                    .score = ink_job_new (job, float,
                                          ink_framed_size (picture->width, picture->height)) };
  InkRidges *ridges = NULL;

  if (!ink_job_stopped (job))
    {
      scorer.contrast = ink_threshold_for_detail (scorer.cues.ridges, 0.5f);
      float faintest = MAX (FAINTEST_CREST * scorer.contrast, 1.5f / 255);

      scorer.crests = ink_hysteresis (job, scorer.cues.ridges, faintest, faintest);
      for (int p = 0; p < CLASS_SETS; p++)
        ink_color_classes_init (job, &scorer.classes[p], scorer.cues.fine, picture->width,
                                picture->height, INK_MAX_COLOR_CLASSES >> p, 6);
    }
  if (ink_job_for_each (job, picture->height, score_row, &scorer))
    {
      score_chains (job, &scorer);
      ridges = g_steal_pointer (&scorer.cues.ridges);
    }
  for (int p = 0; p < CLASS_SETS; p++)
    g_free (scorer.classes[p].color);
  g_clear_pointer (&scorer.crests, ink_line_map_free);
  g_free (scorer.score);
  ink_cues_clear (&scorer.cues);
  return ridges;
}

static InkFlowSettings
flow_settings (const InkContourSettings *settings)
{
  return (InkFlowSettings){ { settings->scale, AUTOMATIC_PIXELS * ink_exp2 (-2 * settings->octaves),
                              .max_pixels = MAX_PIXELS },
                            INK_CREST_SIGMA,
                            .spread = FLOW_SPREAD };
}

float
ink_contours_scale (InkContourSettings settings, int width, int height)
{
  return (float)ink_working_scale (flow_settings (&settings).size, width, height);
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_working_copy (needs, flow_settings (settings).size);
  ink_need_flow (needs, flow_settings (settings));
}

static gpointer
find_contours (const InkRun *run)
{
  InkFlowSettings flow = flow_settings (run->params);
  InkContours contours = { score_crests (run->job, ink_working_source (run, flow.size),
                                         ink_get_flow (run, flow)),
                           ink_get_working_copy (run, flow.size)->scale };

  return g_memdup2 (&contours, sizeof contours);
}

static void
free_contours (gpointer data)
{
  InkContours *contours = data;

  g_clear_pointer (&contours->crests, ink_ridges_free);
  g_free (contours);
}

const InkAnalysis ink_contours_analysis = {
  .name = "contours", .list_needs = list_needs, .run = find_contours, .free = free_contours
};
