#include "scan.h"

#include "cleaning.h"
#include "ink-mask.h"
#include "lines/gaps.h"
#include "lines/thinning.h"
#include "quantile.h"
#include "reduced.h"

/* A stroke is sure with this share of the main ink's contrast. A paler one has to be as sharp as
 * that ink and far above the noise, which stains and the other side's writing are not. */
#define SURE_SHARE 0.55f
/* How far a contrast is raised for the darkness of its ground. */
#define IN_STAINS 0.5f
#define BLURRED 0.65f
#define SHARP 0.85f
#define PALE_NOISES 52
#define PALEST 18
#define FAINTEST_NOISES 8
#define EVENING_PASSES 5
#define MAX_DEPTH 250
#define LONGEST_JOIN 14
/* How wide strokes are in the copy. Clean ones lose nothing by more pixels, and keep their corners.
 */
#define GRAINY_WIDTH 4.4f
#define CLEAN_WIDTH 12.0f
#define LEAST_REDUCTION 1.3f
/* Strokes are broad from so many times the finest ones' width. */
#define BROAD 5.0f
/* Diagonals, in stroke widths. */
#define LONGEST_WORD 68
#define LARGEST_LETTER 16
/* The noise from which a drawing is smoothed, by how much of a stroke's width, and what that leaves
 * of it. */
#define ROUGH_PAPER 0.6f
#define FOR_GRAIN 0.21f
#define SMOOTHED_NOISE 0.6f

typedef struct
{
  InkScan *scan;
  /* The steepest slope at a stroke's sides, for its darkness, out of 255. */
  InkLineMap *sharpness;
  const InkLineMap *ink;
} Judging;

typedef struct
{
  float fall, slope;
} Side;

static Side
look_aside (const InkLineMap *darkness, int x, int y, int way, int radius)
{
  const guint8 *at = darkness->weight + ink_framed_index (darkness->stride, x, y);
  int middle = *at, lightest = middle, steepest = 0;
  float stride = way % 2 ? (float)G_SQRT2 : 1;

  for (int step = 0; step < radius + (way % 2 ? 2 : 3); step++)
    {
      x += ink_around_x[way];
      y += ink_around_y[way];
      if (x < 0 || y < 0 || x >= darkness->width || y >= darkness->height)
        break;

      const guint8 *next = at + ink_line_map_step (darkness, way);
      steepest = MAX (steepest, *at - *next);
      lightest = MIN (lightest, *next);
      at = next;
    }
  return (Side){ (float)(middle - lightest) / (1 - IN_STAINS * (float)lightest / 255),
                 (float)steepest / stride };
}

/* Half the shortest way across the ink. */
static guint8
depth_at (const InkLineMap *ink, gssize pixel)
{
  float width = 2 * MAX_DEPTH;

  for (int way = 0; way < 4; way++)
    {
      float stride = way % 2 ? (float)G_SQRT2 : 1, across = stride;

      for (int side = 0; side <= 4; side += 4)
        for (gssize step = ink_line_map_step (ink, way + side), at = pixel + step;
             across < width && ink->weight[at]; at += step)
          across += stride;
      width = MIN (width, across);
    }
  return (guint8)(width / 2 + 0.75f);
}

/* The contrast goes into `merit` for now. A shadow's edge has only one light side. */
static void
judge_row (int y, InkScratch *scratch, gpointer data)
{
  const Judging *self = data;
  const InkScan *scan = self->scan;
  const InkLineMap *skeleton = scan->skeleton;

  for (int x = 0; (x = ink_line_map_next (skeleton, x, skeleton->width, y)) < skeleton->width; x++)
    {
      gssize i = ink_framed_index (skeleton->stride, x, y);
      float contrast = 0, slope = 0;

      skeleton->weight[i] = depth_at (self->ink, i);

      for (int way = 0; way < 4; way++)
        {
          Side one = look_aside (scan->darkness, x, y, way, skeleton->weight[i]),
               other = look_aside (scan->darkness, x, y, way + 4, skeleton->weight[i]);

          contrast = MAX (contrast, MIN (one.fall, other.fall) / 2 + (one.fall + other.fall) / 4);
          slope = MAX (slope, (one.slope + other.slope) / 2);
        }
      scan->merit->weight[i] = (guint8)MIN (contrast, 255.0f);
      self->sharpness->weight[i] = (guint8)(255 * slope / ((float)scan->darkness->weight[i] + 1));
    }
}

static void
even_out (const InkLineMap *skeleton, const InkIndices *pixels, guint8 *values, guint8 *spare)
{
  for (int pass = 0; pass < EVENING_PASSES; pass++)
    {
      for (gsize i = 0; i < pixels->count; i++)
        {
          int sum = values[pixels->at[i]], count = 1;

          for (guint around = ink_line_map_around (skeleton, pixels->at[i]); around;
               around &= around - 1, count++)
            sum += values[pixels->at[i] + ink_line_map_step (skeleton, __builtin_ctz (around))];
          spare[i] = (guint8)((sum + count / 2) / count);
        }
      for (gsize i = 0; i < pixels->count; i++)
        values[pixels->at[i]] = spare[i];
    }
}

/* A median in which the darker strokes count for more. */
static float
of_main_ink (const InkIndices *pixels, const guint8 *contrast, const guint8 *values)
{
  double weights[256] = { 0 };

  for (gsize i = 0; i < pixels->count; i++)
    weights[values[pixels->at[i]]] += contrast[pixels->at[i]] * contrast[pixels->at[i]];

  int median = ink_histogram_quantile (weights, 0.5);
  return (float)MAX (median, 1);
}

static void
judge (InkJob *job, InkScan *scan, const InkLineMap *ink, float noise)
{
  const InkLineMap *skeleton = scan->skeleton;
  Judging judging = { scan, ink_line_map_new (job, skeleton->width, skeleton->height), ink };
  InkIndices pixels = { 0 };

  scan->merit = ink_line_map_new (job, skeleton->width, skeleton->height);
  INK_EACH_LINE_PIXEL (x, y, skeleton)
    (void)ink_list_push (job, &pixels, (guint32)ink_framed_index (skeleton->stride, x, y));

  g_autofree guint8 *spare = ink_job_new (job, guint8, pixels.count);
  if (ink_job_for_each (job, skeleton->height, judge_row, &judging))
    {
      guint8 *merit = scan->merit->weight, *sharpness = judging.sharpness->weight;

      even_out (skeleton, &pixels, merit, spare);
      even_out (skeleton, &pixels, sharpness, spare);
      scan->stroke_width = MAX (2 * of_main_ink (&pixels, merit, skeleton->weight) - 0.5f, 1.5f);

      float dark_threshold =
                MAX (SURE_SHARE * of_main_ink (&pixels, merit, merit), FAINTEST_NOISES * noise),
            usual_sharpness = of_main_ink (&pixels, merit, sharpness);
      for (gsize i = 0; i < pixels.count; i++)
        {
          guint32 pixel = pixels.at[i];
          float is_sharp =
                    ((float)sharpness[pixel] / usual_sharpness - BLURRED) / (SHARP - BLURRED),
                share = (float)merit[pixel]
                        * MAX (1 / dark_threshold,
                               MIN (is_sharp, 1.0f) / MAX (PALE_NOISES * noise, PALEST));

          merit[pixel] = (guint8)MIN (INK_SURE_MERIT * share, 255.0f);
        }
    }
  g_clear_pointer (&judging.sharpness, ink_line_map_free);
  g_free (pixels.at);
}

/* Sets the scale and the darkness. Returns the strokes' widths in the copy. */
static InkStrokeWidths
read_at_stroke_scale (const InkRun *run, InkScan *scan, InkPaper *paper)
{
  const InkScanSettings *settings = run->params;

  scan->darkness = ink_darkness_new (run->job, run->input, settings->cleans, paper);
  if (ink_job_stopped (run->job))
    return (InkStrokeWidths){ 0 };

  InkStrokeWidths widths = ink_measure_strokes (run->job, scan->darkness);
  float found =
      widths.finest / (widths.is_grainy || paper->noise > ROUGH_PAPER ? GRAINY_WIDTH : CLEAN_WIDTH);

  scan->scale = settings->scale > 0                               ? MAX (settings->scale, 1.0f)
                : found < LEAST_REDUCTION || paper->has_hairlines ? 1
                                                                  : found;
  if (scan->scale > 1)
    {
      g_clear_pointer (&scan->darkness, ink_line_map_free);

      g_autoptr (InkReduced) copy = ink_reduced_new (run->job, run->input, scan->scale);
      scan->darkness =
          copy ? ink_darkness_new (run->job, &copy->source, settings->cleans, paper) : NULL;
    }
  if (!settings->scale && widths.is_grainy && widths.broadest > BROAD * widths.finest
      && !paper->has_hairlines && !ink_job_stopped (run->job))
    ink_calm_broad_strokes (run->job, scan->darkness, widths.broadest / scan->scale);
  return (InkStrokeWidths){ widths.finest / scan->scale, widths.main / scan->scale,
                            widths.broadest / scan->scale, widths.is_grainy };
}

static void
mask_anew (InkJob *job, InkScan *scan, const InkPaper *paper)
{
  g_clear_pointer (&scan->skeleton, ink_line_map_free);
  scan->skeleton = ink_job_stopped (job) ? NULL : ink_mask_of_ink (job, scan->darkness, paper);
}

/* Leaves the ink's mask in the skeleton's place. A drawing has room for more smoothing than
 * writing. */
static void
find_ink (const InkRun *run, InkScan *scan, InkPaper *paper, InkStrokeWidths widths)
{
  InkJob *job = run->job;
  const InkScanSettings *settings = run->params;
  gboolean ignored;

  mask_anew (job, scan, paper);
  if (settings->cleans && !ink_job_stopped (job)
      && ink_erase_ruling (job, scan->darkness, scan->skeleton))
    mask_anew (job, scan, paper);
  if (ink_job_stopped (job) || paper->has_hairlines
      || (!settings->cleans && settings->overdraw == 0))
    return;

  InkLineMap *firm = ink_find_firm_ink (job, scan->darkness, scan->skeleton,
                                        LONGEST_WORD * widths.finest, &scan->is_drawing);
  if (scan->is_drawing && settings->cleans && paper->noise > ROUGH_PAPER && !ink_job_stopped (job))
    {
      ink_smooth_grain (job, scan->darkness, FOR_GRAIN * MIN (widths.main, 2 * widths.finest));
      paper->noise *= SMOOTHED_NOISE;
      mask_anew (job, scan, paper);
    }
  gboolean has_patches =
      settings->outlines_color && !ink_job_stopped (job)
      && ink_outline_colored_in (job, run->input, scan->darkness, widths.finest * scan->scale);
  if (has_patches)
    mask_anew (job, scan, paper);
  if ((scan->is_drawing || has_patches) && settings->overdraw > 0 && !ink_job_stopped (job))
    {
      ink_line_map_free (firm);
      firm = ink_find_firm_ink (job, scan->darkness, scan->skeleton,
                                (scan->is_drawing ? LARGEST_LETTER : LONGEST_WORD) * widths.finest,
                                &ignored);
    }
  if (settings->overdraw > 0 && !ink_job_stopped (job))
    ink_merge_passes (job, scan->darkness, scan->skeleton, firm, widths.finest,
                      settings->overdraw * widths.finest);
  g_clear_pointer (&firm, ink_line_map_free);
}

static gpointer
survey (const InkRun *run)
{
  InkScan *scan = g_new0 (InkScan, 1);
  InkPaper paper = { 0 };
  InkStrokeWidths widths = read_at_stroke_scale (run, scan, &paper);

  scan->picture = ink_source_rect (run->input);
  find_ink (run, scan, &paper, widths);
  if (!scan->skeleton || ink_job_stopped (run->job))
    return scan;
  ink_line_map_fill_pinholes (scan->skeleton);

  InkLineMap *ink = ink_line_map_new (run->job, scan->skeleton->width, scan->skeleton->height);
  if (!ink)
    return scan;
  memcpy (ink->weight, scan->skeleton->weight, ink_framed_size (ink->width, ink->height));
  ink_line_map_thin (run->job, scan->skeleton);
  /* Beside dark ink, a pale stroke lies under the parting level. */
  ink_close_gaps (
      run->job, scan->skeleton,
      (InkGaps){ .length = LONGEST_JOIN, .max_bridge = LONGEST_JOIN, .darkness = scan->darkness });
  judge (run->job, scan, ink, paper.noise);
  ink_line_map_free (ink);
  return scan;
}

static void
free_scan (gpointer data)
{
  InkScan *scan = data;

  g_clear_pointer (&scan->darkness, ink_line_map_free);
  g_clear_pointer (&scan->skeleton, ink_line_map_free);
  g_clear_pointer (&scan->merit, ink_line_map_free);
  g_free (scan);
}

const InkAnalysis ink_scan_analysis = { .name = "scan", .run = survey, .free = free_scan };
