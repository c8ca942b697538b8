#include "scenery.h"

#include "grid-specks.h"

/* The tone that a photo's brighter middle is moved towards. */
#define MIDDLE_TONE 0.55f
#define HAZIEST_BLACK 0.2f
/* How much lighter an area is drawn: beside the motif, as a backdrop that runs out of the picture,
 * where it is blurred, and in a corner, which a lens darkens. */
#define BESIDE_MOTIF 0.12f
#define AS_BACKDROP 0.35f
#define WHEN_BLURRED 0.3f
#define IN_CORNER 0.2f
/* In cells. Less hatching would be a smudge, and less paper in it a shine. */
#define SMALLEST_HATCHED_AREA 1200
#define LARGEST_SHINE 300
/* Orders and textures, between which an area becomes leaves, grass or fur. */
#define BUILT 0.5f
#define GROWN 0.25f
#define SMOOTH 0.001f
#define ROUGH 0.011f
#define MOST_NOISE 0.008f
/* A tone. In a darker area, its places have to differ so much from those around them. */
#define DARKEST_GROWTH 0.13f
#define FAINTEST_GROWTH 0.012f
/* At half the size. */
#define SMALLEST_GROWTH 2500
/* It is drawn lighter than a coat, so that what stands in it stands out. */
#define GROWTH_CONTRAST 0.1f
#define LIGHTER_GROWTH 0.14f
#define GROWTH_BESIDE_MOTIF 0.22f

/* Sums over its cells. */
typedef struct
{
  float cells, tone, interest, focus, contrast, roughness, on_frame, in_corner;
} Area;

static void
add_to_area (const InkFigure *figure, const InkPhotoCues *cues, const InkScenery *scenery, gsize i,
             Area *area)
{
  InkVec at = ink_figure_place (figure, i),
         half = { (float)figure->tone.width / 2, (float)figure->tone.height / 2 },
         away = { fabsf (at.x - half.x), fabsf (at.y - half.y) };
  gsize cell = ink_grid_index (&figure->tone, at);

  area->cells++;
  area->tone += scenery->tone.at[cell];
  area->contrast +=
      MIN (fabsf (scenery->tone.at[cell] - scenery->around.at[cell]), 2 * FAINTEST_GROWTH);
  area->interest += ink_figure_interest_at (figure, at);
  area->focus += cues->focus.at[cell];
  area->on_frame += (float)(MIN (half.x - away.x, half.y - away.y) < 2);
  area->in_corner +=
      ink_ramp (ink_length ((InkVec){ away.x / half.x, away.y / half.y }), 0.9f, 1.1f);
}

static float
fading_of (const Area *area)
{
  float is_aside = ink_ramp (area->interest / area->cells, 1.1f, 0.75f),
        is_backdrop = ink_ramp (area->on_frame / sqrtf (area->cells), 0.6f, 2),
        is_blurred = ink_ramp (area->focus / area->cells, 0.65f, 0.2f);

  return BESIDE_MOTIF * is_aside + AS_BACKDROP * is_backdrop * (0.3f + 0.7f * is_aside)
         + WHEN_BLURRED * is_blurred * MAX (MAX (is_aside, is_backdrop), 0.3f)
         + IN_CORNER * is_backdrop * area->in_corner / area->cells;
}

/* In black, or out of focus, the roughness is noise. A small area needs more of it, or it would be
 * a patch in a thing. */
static gboolean
is_grown (const Area *area)
{
  return (area->tone > DARKEST_GROWTH * area->cells
          || area->contrast > FAINTEST_GROWTH * area->cells)
         && area->focus > 0.4f * area->cells
         && area->roughness > area->cells * (0.25f + 0.3f * ink_ramp (area->cells, 6000, 1000));
}

/* A hazy photo gets blacks, and a dark one paper. */
static InkGrid
expose (InkJob *job, const InkGrid *given)
{
  InkGrid tone = ink_grid_blur (job, given, 1.2f);
  float black = MIN (0.7f * ink_grid_quantile (job, given, NULL, 0.005f), HAZIEST_BLACK),
        middle = ink_grid_quantile (job, given, NULL, 0.6f) - black,
        gain = CLAMP (sqrtf (MIDDLE_TONE / MAX (middle, 0.01f)), 0.85f, 1.7f);

  INK_EACH_CELL (i, job, &tone)
    tone.at[i] = gain * (tone.at[i] - black);
  return tone;
}

/* From 0 to 1, at half the size: it is rough all over, and not built. */
static InkGrid
find_roughness (InkJob *job, const InkFigure *figure, const InkPhotoCues *cues)
{
  g_auto (InkGrid) slope = ink_figure_color_slope (job, figure, 0.6f),
                   rough = ink_figure_order (job, figure, &slope);
  /* It counts for more in a darker place than where it was measured. */
  float noise = MIN (2 * cues->noise, MOST_NOISE);

  INK_EACH_CELL (i, job, &rough)
    rough.at[i] =
        ink_ramp (rough.at[i], BUILT, GROWN)
        * ink_ramp (ink_grid_sample (&cues->texture, ink_figure_place (figure, i)) - noise, SMOOTH,
                    ROUGH);
  return ink_grid_blur (job, &rough, 5);
}

/* Also sets `growth`, which is at half the size. */
static InkGrid
find_area_tone (InkJob *job, const InkFigure *figure, const InkPhotoCues *cues,
                const InkScenery *scenery, const InkGrid *growth)
{
  static const InkMerging merging = { { 1.1f, INFINITY, INFINITY, INFINITY, INFINITY },
                                      { 150, 1, 1, 1, 1 },
                                      .for_color = 0.022f };
  const InkGrid *like = &figure->edges, *tone = &scenery->tone;
  InkRegions regions =
      ink_regions_find (job, (InkTerrain){ like, figure->colors, figure->zones, NULL }, &merging);
  g_autofree guint32 *area_of = regions.of_cell;
  g_autofree Area *areas = ink_job_new (job, Area, regions.count);
  g_auto (InkGrid) small = ink_grid_like (job, like),
                   roughness = find_roughness (job, figure, cues);

  INK_EACH_CELL (i, job, like)
    {
      add_to_area (figure, cues, scenery, i, &areas[area_of[i]]);
      areas[area_of[i]].roughness += roughness.at[i];
    }
  INK_EACH_CELL (i, job, &small)
    {
      const Area *area = &areas[area_of[i]];

      small.at[i] =
          figure->zones[i] == INK_ZONE_GROUND ? area->tone / area->cells + fading_of (area) : 1;
      growth->at[i] = is_grown (area);
    }
  ink_grid_drop_specks (job, growth, SMALLEST_GROWTH, LARGEST_SHINE, NULL);
  INK_EACH_CELL (i, job, growth)
    growth->at[i] = growth->at[i] > 0;
  return ink_grid_enlarge (job, &small, tone);
}

static InkGrid
find_hatching (InkJob *job, const InkScenery *scenery)
{
  g_auto (InkGrid) calm = ink_grid_blur (job, &scenery->tone, 4);
  InkGrid cover = ink_grid_like (job, &calm);
  const float *area = scenery->area_tone.at;

  INK_EACH_CELL (i, job, &cover)
    cover.at[i] = INK_HATCHED_TONE - area[i];
  ink_grid_drop_specks (job, &cover, SMALLEST_HATCHED_AREA, LARGEST_SHINE, NULL);
  /* A small light, such as a letter or a lamp, stays paper. */
  INK_EACH_CELL (i, job, &cover)
    cover.at[i] =
        (float)(cover.at[i] > 0)
        * (INK_LIGHTEST_HATCH + 0.26f * ink_ramp ((area[i] + calm.at[i]) / 2, 0.4f, 0.1f))
        * ink_ramp (scenery->tone.at[i] - MAX (area[i], scenery->around.at[i]), 0.24f, 0.14f);
  return cover;
}

/* `growth` is from 0 to 1, at half the size. */
static void
find_grain (const InkRun *run, const InkFigure *figure, const InkGrid *growth, InkScenery *scenery)
{
  InkJob *job = run->job;
  const InkFigureSettings *settings = run->params;
  const InkPhotoCues *cues = ink_get_photo_cues (run, settings->cues);
  g_auto (InkGrid) soft = ink_grid_blur (job, growth, 1.5f),
                   hair = ink_grid_enlarge (job, &soft, &figure->tone),
                   tone = ink_grid_like (job, &hair), focus = ink_grid_blur (job, &cues->focus, 10);
  /* It is drawn as a coat of fur would be. */
  InkFigure coat = { .hair = hair, .tone = tone, .edges = figure->edges };

  INK_EACH_CELL (i, job, &focus)
    {
      tone.at[i] = scenery->tone.at[i] * (1 + GROWTH_CONTRAST) + LIGHTER_GROWTH
                   + GROWTH_BESIDE_MOTIF * ink_ramp (figure->interest.at[i], 1.1f, 0.75f)
                   + 2 * WHEN_BLURRED * ink_ramp (focus.at[i], 0.65f, 0.2f);
      /* Beside anything lighter than paper, it would seem dark and get a fringe. */
      tone.at[i] = MIN (tone.at[i], 0.9f);
      scenery->hatching.at[i] *= ink_ramp (hair.at[i], 0.6f, 0.2f);
    }
  coat.flow = ink_figure_fur_flow (
      job, &coat, ink_get_flow (run, ink_photo_cues_flow (&settings->cues)), FALSE);
  scenery->grain = ink_figure_grain (job, &coat);
  ink_hair_flow_clear (&coat.flow);
}

static gpointer
survey (const InkRun *run)
{
  InkJob *job = run->job;
  const InkFigureSettings *settings = run->params;
  const InkFigure *figure = ink_get_figure (run, *settings);
  InkScenery *scenery = g_new0 (InkScenery, 1);

  if (!figure->interest.at)
    return scenery;

  g_auto (InkGrid) growth = ink_grid_like (job, &figure->edges);
  scenery->tone = expose (job, &figure->tone);
  scenery->around = ink_grid_blur (job, &scenery->tone, 8);
  scenery->area_tone =
      find_area_tone (job, figure, ink_get_photo_cues (run, settings->cues), scenery, &growth);
  scenery->hatching = find_hatching (job, scenery);
  if (!figure->body.at)
    find_grain (run, figure, &growth, scenery);
  return scenery;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkFigureSettings *settings = data;

  ink_need_photo_cues (needs, settings->cues);
  ink_photo_cues_analysis.list_needs (&settings->cues, needs);
  ink_need_figure (needs, *settings);
}

static void
free_scenery (gpointer data)
{
  InkScenery *scenery = data;

  ink_grid_clear (&scenery->tone);
  ink_grid_clear (&scenery->around);
  ink_grid_clear (&scenery->area_tone);
  ink_grid_clear (&scenery->hatching);
  ink_grain_clear (&scenery->grain);
  g_free (scenery);
}

const InkAnalysis ink_scenery_analysis = {
  .name = "scenery", .list_needs = list_needs, .run = survey, .free = free_scenery
};
