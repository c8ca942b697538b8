#include "photo-cues.h"

#include "portable.h"
#include "tones.h"

#define WORKING_PIXELS 700000
/* Added to a tone before its log is taken, or the noise in the blacks would be all contrast. */
#define VEIL 0.3f
#define SPOT_RADIUS 11
#define HOLLOW_RADIUS 30
/* The slopes at which a place counts as blurred, and as sharp. */
#define BLURRED 0.02f
#define SHARP 0.07f
/* A value is levelled this far, unless the way is steeper than the gentle slope. */
#define LEVEL_REACH 600
#define GENTLE_SLOPE 0.007f
#define SLOPE_HINDRANCE 8000

InkFlowSettings
ink_photo_cues_flow (const InkPhotoCueSettings *settings)
{
  return (InkFlowSettings){ { 0, WORKING_PIXELS / (settings->size * settings->size), 0, TRUE,
                              .is_relit = TRUE },
                            1,
                            .spread = 2.8f };
}

/* Only a quarter is smoothed along the flow: more would draw a pupil out into its lids. */
static InkGrid
find_light (InkJob *job, const InkGrid *tone, const InkVec *across)
{
  g_auto (InkGrid) calm = ink_grid_blur (job, tone, 0.7f);
  InkGrid light = ink_flow_smooth (job, across, &calm, 1.5f);

  INK_EACH_CELL (i, job, &light)
    light.at[i] = ink_log (MAX (calm.at[i] + 0.25f * (light.at[i] - calm.at[i]), -VEIL / 3) + VEIL);
  return light;
}

static InkGrid
find_value (InkJob *job, const InkGrid *raw, const InkVec *across)
{
  g_auto (InkGrid) calm = ink_grid_blur (job, raw, 1);
  InkGrid value = ink_flow_smooth (job, across, &calm, 3);
  g_auto (InkGrid) calmer = ink_grid_blur (job, &value, 1.5f),
                   hindrance = ink_grid_slope (job, &calmer);

  INK_EACH_CELL (i, job, &hindrance)
    hindrance.at[i] = SLOPE_HINDRANCE * MAX (hindrance.at[i] - GENTLE_SLOPE, 0.0f);
  ink_grid_level (job, &value, &hindrance, LEVEL_REACH);
  return value;
}

/* The black top-hat: how far each place lies under the light that a disc cannot follow it into. */
static InkGrid
find_dents (InkJob *job, const InkGrid *light, const InkGrid *calm, int radius)
{
  g_auto (InkGrid) lightest = ink_grid_dilate (job, calm, radius);
  InkGrid depth = ink_grid_erode (job, &lightest, radius);

  INK_EACH_CELL (i, job, &depth)
    depth.at[i] -= light->at[i];
  return depth;
}

static InkGrid
find_focus (InkJob *job, const InkGrid *light)
{
  g_auto (InkGrid) calm = ink_grid_blur (job, light, 1.2f), slope = ink_grid_slope (job, &calm),
                   steepest = ink_grid_dilate (job, &slope, 10);
  InkGrid focus = ink_grid_blur (job, &steepest, 4);

  INK_EACH_CELL (i, job, &focus)
    focus.at[i] = CLAMP ((focus.at[i] - BLURRED) / (SHARP - BLURRED), 0.0f, 1.0f);
  return focus;
}

/* A face has calm skin beside each feature. Fur has none, however far one looks. */
static void
find_texture (InkJob *job, InkPhotoCues *cues)
{
  g_auto (InkGrid) contrast = ink_grid_like (job, &cues->valley);

  INK_EACH_CELL (i, job, &contrast)
    contrast.at[i] = MAX (cues->valley.at[i], 0.0f);

  g_auto (InkGrid) busy = ink_grid_blur (job, &contrast, 5),
                   calmest = ink_grid_erode (job, &busy, 14);
  ink_grid_clear (&contrast);
  contrast = ink_grid_dilate (job, &calmest, 12);
  cues->texture = ink_grid_blur (job, &contrast, 5);
  cues->noise = ink_grid_quantile (job, &busy, NULL, 0.1f);
}

static gpointer
find_cues (const InkRun *run)
{
  InkJob *job = run->job;
  InkFlowSettings flow = ink_photo_cues_flow (run->params);
  const InkVec *across = ink_get_flow (run, flow);
  const InkTones *tones = ink_get_tones (run, flow.size);
  InkPhotoCues *cues = g_new0 (InkPhotoCues, 1);

  cues->scale = ink_get_working_copy (run, flow.size)->scale;
  cues->light = find_light (job, &tones->tone, across);
  cues->value = find_value (job, &tones->value, across);
  ink_photo_cues_find_lines (job, cues, across);
  find_texture (job, cues);
  cues->focus = find_focus (job, &cues->light);

  g_auto (InkGrid) calm = ink_grid_blur (job, &cues->light, 2);
  cues->spot = find_dents (job, &cues->light, &calm, SPOT_RADIUS);
  cues->hollow = find_dents (job, &cues->light, &calm, HOLLOW_RADIUS);
  return cues;
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  InkFlowSettings flow = ink_photo_cues_flow (settings);

  ink_need_working_copy (needs, flow.size);
  ink_need_flow (needs, flow);
  ink_need_tones (needs, flow.size);
}

static void
free_cues (gpointer data)
{
  InkPhotoCues *cues = data;
  InkGrid *grids[] = { &cues->light,  &cues->value, &cues->valley, &cues->spot,
                       &cues->hollow, &cues->focus, &cues->texture };

  for (gsize i = 0; i < G_N_ELEMENTS (grids); i++)
    ink_grid_clear (grids[i]);
  g_clear_pointer (&cues->dark_lines, ink_strokes_free);
  g_clear_pointer (&cues->light_lines, ink_strokes_free);
  g_free (cues);
}

const InkAnalysis ink_photo_cues_analysis = {
  .name = "photo cues", .list_needs = list_needs, .run = find_cues, .free = free_cues
};
