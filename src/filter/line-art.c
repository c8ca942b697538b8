/* Clean ink from a photo or a scan: survey it, choose the lines, and draw them as strokes. */
#include "line-art.h"

#include "hysteresis.h"
#include "line-art/centerline.h"
#include "line-art/contours.h"
#include "line-art/darkness.h"
#include "line-art/gaps.h"
#include "reduced.h"
#include "specks.h"
#include "stroke-pen.h"

/* Contours are found in a copy of this many pixels; with a scale of the user's, of at most that. */
#define AUTOMATIC_PIXELS 240000.0
#define MOST_PIXELS 4.0e6
/* The natural log of how much the odds that a line needs change over the whole of `detail`. */
#define DETAIL_RANGE 5.0f
#define LOW_TO_HIGH 0.6f
/* A gap is closed along crests this much fainter than the lines. */
#define FAINT_TO_HIGH 0.02f

/* Of the two, the mode's is set. Each of their pixels is `scale` pixels of the picture wide. */
typedef struct
{
  InkRidges *contours;
  InkLineMap *darkness;
  float scale;
} Survey;

static void
free_survey (gpointer data)
{
  Survey *survey = data;

  g_clear_pointer (&survey->contours, ink_ridges_free);
  g_clear_pointer (&survey->darkness, ink_line_map_free);
  g_free (survey);
}

static gpointer
survey_picture (const InkRun *run)
{
  const InkLineArtParams *params = run->params;
  double pixels = (double)run->input->width * run->input->height;
  Survey *survey = g_new0 (Survey, 1);

  survey->scale = 1;
  if (params->mode == INK_MODE_CENTERLINE)
    {
      survey->darkness = ink_darkness_new (run->job, run->input);
      return survey;
    }

  double scale = MAX (params->scale ? MAX (params->scale, sqrt (pixels / MOST_PIXELS))
                                    : sqrt (pixels / AUTOMATIC_PIXELS),
                      1);
  g_autoptr (InkReduced) reduced = scale > 1 ? ink_reduced_new (run->job, run->input, scale) : NULL;

  survey->scale = (float)scale;
  survey->contours = ink_contours_find (run->job, reduced ? &reduced->source : run->input);
  return survey;
}

/* How many pixels of the picture one of the user's is. */
static float
unit_of (const InkRun *run)
{
  const InkLineArtParams *params = run->params;

  return params->follow_scale ? ((const Survey *)run->stage[INK_LINE_ART_SURVEY])->scale : 1;
}

static float
odds_for (float detail)
{
  return expf (DETAIL_RANGE * (0.5f - detail));
}

static gpointer
choose_lines (const InkRun *run)
{
  const InkLineArtParams *params = run->params;
  const Survey *survey = run->stage[INK_LINE_ART_SURVEY];
  float high = odds_for (params->detail), unit = unit_of (run) / survey->scale;
  InkLineMap *map, *faint = NULL;

  if (survey->contours)
    {
      map = ink_hysteresis (run->job, survey->contours, LOW_TO_HIGH * high, high);
      faint =
          ink_hysteresis (run->job, survey->contours, FAINT_TO_HIGH * high, FAINT_TO_HIGH * high);
    }
  else
    map = ink_centerlines_new (run->job, survey->darkness, params->detail);
  if (!ink_job_stopped (run->job))
    {
      ink_line_map_drop_specks (run->job, map, MAX ((int)ceilf (params->min_length * unit), 2));
      ink_close_gaps (run->job, map, faint, params->close_gaps * unit);
      if (params->closed_only)
        ink_drop_loose_lines (map);
    }
  g_clear_pointer (&faint, ink_line_map_free);
  return map;
}

/* From 0 for the faintest line to 1 for a sure one. */
static float
strength_at (const InkRun *run, InkVec at)
{
  const Survey *survey = run->stage[INK_LINE_ART_SURVEY];
  const InkLineMap *map = run->stage[INK_LINE_ART_LINES];
  gssize index = ink_framed_index (map->stride, CLAMP ((int)at.x, 0, map->width - 1),
                                   CLAMP ((int)at.y, 0, map->height - 1));

  if (survey->darkness)
    return (float)survey->darkness->weight[index] / 255;

  /* A point on its pixel's side may be taken for the neighbour's. */
  guint16 odds = survey->contours->strength[index];
  for (int k = 0; k < 8; k++)
    odds = MAX (odds, survey->contours->strength[index + ink_line_map_step (map, k)]);
  float strength = 0.4f + 0.25f * logf (ink_strength_decode (odds) + 1e-3f);
  return CLAMP (strength, 0.0f, 1.0f);
}

static gpointer
make_pen (const InkRun *run)
{
  static const InkLinking for_crests = { .whisker.base = 4, .crossing.base = 2 };
  static const InkLinking for_ink = { .whisker = { 1.5f, 1.6f }, .crossing = { 1, 3 } };
  const InkLineArtParams *params = run->params;
  const Survey *survey = run->stage[INK_LINE_ART_SURVEY];
  InkStrokes *strokes = ink_strokes_link (run->job, run->stage[INK_LINE_ART_LINES],
                                          survey->darkness ? for_ink : for_crests);
  InkStyle style = params->style;

  style.width = MIN (style.width * unit_of (run), 4 * INK_MOST_LINE_WIDTH);
  if (!ink_job_stopped (run->job))
    {
      if (survey->darkness)
        ink_centre_strokes (run->job, strokes, survey->darkness);
      for (gsize i = 0; i < strokes->weight.count; i++)
        strokes->weight.at[i] =
            1 - 0.8f * params->pressure * (1 - strength_at (run, strokes->set.points.at[i]));
      ink_strokes_even_weights (strokes);
      ink_strokes_taper (strokes, params->taper * (12 + 4 * style.width / survey->scale));
      ink_strokes_smooth (run->job, strokes,
                          (int)(40 * params->smoothness * params->smoothness + 0.5f), FALSE);
      ink_strokes_scale (strokes, survey->scale);
    }
  return ink_stroke_pen_new (run->job, strokes, &style, ink_source_rect (run->input));
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkLineArtParams *params = run->params;
  const Survey *survey = run->stage[INK_LINE_ART_SURVEY];
  /* A skeleton's pixels have whiskers that its strokes have not. */
  gboolean is_bare =
      survey->contours && survey->scale == 1 && ink_draws_bare_pixels (&params->style);
  InkPlane coverage =
      is_bare ? ink_pen_draw_map (run->stage[INK_LINE_ART_LINES], &params->style, tile, scratch)
              : ink_stroke_pen_draw (run->stage[INK_LINE_ART_PEN], tile, scratch);

  ink_style_paint (&params->style, run, &coverage, NULL, scratch, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkLineArtParams *params = run->params;

  ink_stroke_pen_trace (run->job, run->stage[INK_LINE_ART_PEN], params->style.ink,
                        params->tolerance, drawing);
}

static char *
describe (const InkRun *run)
{
  return ink_describe_strokes (((const InkStrokePen *)run->stage[INK_LINE_ART_PEN])->strokes);
}

const InkFilter ink_line_art = {
  .params_size = sizeof (InkLineArtParams),
  .stages = { { survey_picture, free_survey },
              { choose_lines, ink_line_map_free },
              { make_pen, ink_stroke_pen_free } },
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = ink_style_is_grey,
  .draw = draw,
  .trace = trace,
  .describe = describe,
};
