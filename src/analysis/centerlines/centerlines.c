#include "steps.h"

#include "emphasis.h"
#include "lines/gaps.h"

/* In the copy's pixels: what is shorter is a speck at any scale, unless the user asks for less. */
#define SPECK 5.0f
/* In stroke widths. Along a faint trace, a gap may be twice as long. */
#define READ_AS_CLOSED 8.0f
/* Of that. */
#define FAINT_SPOT 0.25f

static InkScanSettings
scan_settings (const InkCenterlineSettings *settings)
{
  return (InkScanSettings){ settings->strokes.lines.contours.scale, settings->options.overdraw,
                            settings->options.cleans,
                            settings->options.cleans
                                && settings->options.solids != INK_SOLIDS_FILL };
}

/* In the copy's pixels. */
static InkStrokes *
find_strokes (const InkRun *run, const InkScan *scan, InkCurves *solids)
{
  InkJob *job = run->job;
  const InkCenterlineSettings *settings = run->params;
  const InkLineSettings *lines = &settings->strokes.lines;
  InkLineMap *map = ink_choose_strokes (run, scan, lines);
  InkIndices dots = { 0 };
  float longest_gap = READ_AS_CLOSED * MIN (scan->stroke_width, 5.0f);

  if (!map)
    return NULL;
  if (settings->options.solids != INK_SOLIDS_LINES)
    ink_take_solids (job, scan, map, solids);
  if (settings->options.cleans && scan->is_drawing)
    {
      /* A faint line with a fainter spot would be two spurs. */
      ink_close_gaps (job, map,
                      (InkGaps){ .length = FAINT_SPOT * longest_gap, .faint = scan->skeleton });
      ink_take_rungs (job, scan, map);
      ink_take_spurs (job, scan, map);
    }
  ink_take_dots (job, scan, map,
                 MAX (lines->min_length / scan->scale, MIN (lines->min_length, SPECK)), &dots);
  if (settings->options.cleans && scan->is_drawing)
    ink_close_gaps (job, map,
                    (InkGaps){ .length = 2 * longest_gap,
                               .max_bridge = longest_gap,
                               .faint = scan->skeleton,
                               .is_wary = TRUE });
  ink_close_gaps (job, map,
                  (InkGaps){ .length = lines->close_gaps / scan->scale,
                             .max_bridge = lines->max_bridge / scan->scale });
  if (lines->closed_only)
    {
      ink_drop_loose_lines (map);
      dots.count = 0;
    }

  InkStrokes *strokes = ink_link_strokes (job, scan, map, settings->options.keep_width);
  ink_finish_strokes (job, scan, strokes, &dots, settings->strokes.smoothness,
                      settings->options.cleans && scan->is_drawing);
  ink_line_map_free (map);
  g_free (dots.at);
  return strokes;
}

static void
press (InkStrokes *strokes, const InkScan *scan, const InkLineStrokeSettings *settings)
{
  for (gsize i = 0; i < strokes->weight.count; i++)
    strokes->weight.at[i] =
        1
        - 0.8f * settings->pressure
              * (1
                 - ink_darkness_at (scan->darkness,
                                    ink_times (strokes->set.points.at[i], 1 / scan->scale))
                       / 255);
  ink_strokes_even_weights (strokes);
  ink_strokes_taper (strokes, settings->taper * (12 + 4 * settings->nib.width / scan->scale));
}

static InkStrokePen *
outlining_pen (const InkRun *run, const InkCurves *loops, const InkNib *nib)
{
  InkStrokes *strokes = g_new0 (InkStrokes, 1);

  strokes->set = ink_curves_flatten (run->job, loops, 0.05f);
  for (gsize i = 0; i < strokes->set.points.count; i++)
    (void)ink_list_push (run->job, &strokes->weight, 1);
  return ink_stroke_pen_new (run->job, strokes, nib, ink_source_rect (run->input));
}

static gpointer
trace_scan (const InkRun *run)
{
  InkJob *job = run->job;
  const InkCenterlineSettings *settings = run->params;
  const InkScan *scan = ink_get_scan (run, scan_settings (settings));
  InkCenterlines *lines = g_new0 (InkCenterlines, 1);
  g_autoptr (InkStrokes) strokes = find_strokes (run, scan, &lines->solids);
  InkNib nib = settings->strokes.nib;

  if (!strokes || ink_job_stopped (job))
    return lines;
  ink_strokes_scale (strokes, scan->scale);
  for (gsize i = 0; i < strokes->weight.count; i++)
    strokes->weight.at[i] *= scan->scale;
  lines->inks = 1;

  g_autofree guint8 *inks = settings->options.inks > 1
                                ? ink_sort_by_ink (run, strokes, settings->options.inks, lines)
                                : NULL;
  if (settings->options.keep_width)
    nib.width = 1;
  else
    press (strokes, scan, &settings->strokes);
  for (int i = 0; i < lines->inks && !ink_job_stopped (job); i++)
    lines->pens[i] = ink_stroke_pen_new (
        job, inks ? ink_strokes_pick (job, strokes, inks, i) : g_steal_pointer (&strokes), &nib,
        ink_source_rect (run->input));
  if (lines->solids.paths.count && settings->options.solids == INK_SOLIDS_FILL)
    lines->fill = ink_shapes_cover (job, &lines->solids, run->input->width, run->input->height);
  else if (lines->solids.paths.count)
    lines->outlines = outlining_pen (run, &lines->solids, &settings->strokes.nib);
  return lines;
}

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_scan (needs, scan_settings (settings));
  ink_need_emphasis (needs, INK_NO_SETTINGS);
}

static void
free_lines (gpointer data)
{
  InkCenterlines *lines = data;

  for (int i = 0; i < INK_MAX_INKS; i++)
    g_clear_pointer (&lines->pens[i], ink_stroke_pen_free);
  g_clear_pointer (&lines->outlines, ink_stroke_pen_free);
  ink_curves_clear (&lines->solids);
  g_free (lines->fill.at);
  g_free (lines);
}

const InkAnalysis ink_centerlines_analysis = {
  .name = "centerlines", .list_needs = list_needs, .run = trace_scan, .free = free_lines
};
