#include "line-strokes.h"

#include "contours/refine.h"
#include "edges/hysteresis.h"
#include "emphasis.h"
#include "lines/gaps.h"
#include "lines/linking.h"
#include "lines/specks.h"
#include "portable.h"

/* The natural log of how much the odds that a line needs change over the whole of `detail`. */
#define DETAIL_RANGE 5.0f
#define LOW_TO_HIGH 0.6f
/* A gap is closed along crests this much fainter than the lines. */
#define FAINT_TO_HIGH 0.02f

/* Each of the contours' pixels is `scale` pixels of the picture wide, and
 * each of the user's is `unit`. */
typedef struct
{
  const InkRidges *contours;

  float scale, unit;
} Evidence;

static void
need_evidence (gconstpointer data, InkNeeds *needs)
{
  const InkLineSettings *settings = data;

  ink_need_contours (needs, settings->contours);
  ink_need_emphasis (needs, INK_NO_SETTINGS);
}

static Evidence
get_evidence (const InkRun *run, const InkLineSettings *settings)
{
  const InkContours *contours = ink_get_contours (run, settings->contours);

  return (Evidence){ contours->crests, contours->scale,
                     settings->in_map_pixels ? contours->scale : 1 };
}

/* A mask changes the odds of the crests under it as `detail` changes the threshold. */
static InkLineMap *
choose_crests (const InkRun *run, const Evidence *evidence, float high)
{
  const InkEmphasis *emphasis = ink_get_emphasis (run, INK_NO_SETTINGS);
  InkRidges crests = *evidence->contours;
  g_autofree guint16 *odds = NULL;

  if (!ink_emphasis_is_even (emphasis))
    {
      odds = ink_job_new (run->job, guint16, ink_framed_size (crests.width, crests.height));
      for (int y = 0; odds && y < crests.height; y++)
        for (int x = 0; x < crests.width; x++)
          {
            gssize i = ink_framed_index (crests.stride, x, y);
            float extra = ink_extra_detail (
                emphasis, ((const InkLineSettings *)run->params)->mask_strength,
                ink_times ((InkVec){ (float)x + 0.5f, (float)y + 0.5f }, evidence->scale));

            odds[i] = ink_strength_encode (ink_strength_decode (crests.strength[i])
                                           * ink_exp (DETAIL_RANGE * extra));
          }
      crests.strength = odds;
    }
  return ink_hysteresis (run->job, &crests, LOW_TO_HIGH * high, high);
}

static gpointer
choose_lines (const InkRun *run)
{
  const InkLineSettings *settings = run->params;
  Evidence evidence = get_evidence (run, settings);
  float high = ink_exp (DETAIL_RANGE * (0.5f - settings->detail)),
        unit = evidence.unit / evidence.scale;
  InkLineMap *map = choose_crests (run, &evidence, high),
             *faint = ink_hysteresis (run->job, evidence.contours, FAINT_TO_HIGH * high,
                                      FAINT_TO_HIGH * high);

  if (!ink_job_stopped (run->job))
    {
      ink_line_map_drop_specks (run->job, map,
                                MAX ((int)ceilf (settings->min_length * unit - 1e-3f), 2));
      ink_close_gaps (
          run->job, map,
          (InkGaps){ settings->close_gaps * unit, settings->max_bridge * unit, .faint = faint });
      if (settings->closed_only)
        ink_drop_loose_lines (map);
    }
  g_clear_pointer (&faint, ink_line_map_free);
  return map;
}

const InkAnalysis ink_lines_analysis = {
  .name = "lines", .list_needs = need_evidence, .run = choose_lines, .free = ink_line_map_free
};

/* From 0 for the faintest line to 1 for a sure one. */
static float
strength_at (const Evidence *evidence, const InkLineMap *map, InkVec at)
{
  gssize index = ink_framed_index (map->stride, CLAMP ((int)at.x, 0, map->width - 1),
                                   CLAMP ((int)at.y, 0, map->height - 1));

  /* A point on its pixel's side may be taken for the neighbour's. */
  guint16 odds = evidence->contours->strength[index];
  for (int k = 0; k < 8; k++)
    odds = MAX (odds, evidence->contours->strength[index + ink_line_map_step (map, k)]);
  float strength = 0.4f + 0.25f * ink_log (ink_strength_decode (odds) + 1e-3f);
  return CLAMP (strength, 0.0f, 1.0f);
}

static void
need_lines (gconstpointer data, InkNeeds *needs)
{
  const InkLineStrokeSettings *settings = data;

  need_evidence (&settings->lines, needs);
  ink_need_lines (needs, settings->lines);
}

static gpointer
make_strokes (const InkRun *run)
{
  const InkLineStrokeSettings *settings = run->params;
  Evidence evidence = get_evidence (run, &settings->lines);
  const InkLineMap *map = ink_get_lines (run, settings->lines);
  InkStrokes *strokes =
      ink_strokes_link (run->job, map, (InkLinking){ .whisker = 4, .crossing = 2 });
  InkNib nib = settings->nib;

  nib.width = MIN (nib.width * evidence.unit, 4 * INK_MAX_LINE_WIDTH);
  if (!ink_job_stopped (run->job))
    {

      for (gsize i = 0; i < strokes->weight.count; i++)
        strokes->weight.at[i] =
            1
            - 0.8f * settings->pressure
                  * (1 - strength_at (&evidence, map, strokes->set.points.at[i]));
      ink_strokes_even_weights (strokes);
      ink_strokes_taper (strokes, settings->taper * (12 + 4 * nib.width / evidence.scale));
      ink_strokes_smooth (run->job, strokes,
                          (int)(40 * settings->smoothness * settings->smoothness + 0.5f), FALSE);
      ink_strokes_scale (strokes, evidence.scale);
      if (settings->is_refined && evidence.scale > 1)
        ink_refine_strokes (run->job, run->input, strokes, evidence.scale);
    }
  return ink_stroke_pen_new (run->job, strokes, &nib, ink_source_rect (run->input));
}

const InkAnalysis ink_line_strokes_analysis = {
  .name = "line strokes", .list_needs = need_lines, .run = make_strokes, .free = ink_stroke_pen_free
};
