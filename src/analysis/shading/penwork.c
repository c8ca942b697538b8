#include "penwork.h"

#include "lifts.h"
#include "line-strokes.h"
#include "sheet.h"

/* How many pen widths the picture's diagonal is by default, which is 0.4 mm on A4; and at most. */
#define USUAL_WIDTHS 800
#define MAX_WIDTHS 3000
#define MIN_WIDTH 0.5f
/* A pen is painted at least this many pixels wide, if that takes no more than the zoom. */
#define PAINTED_WIDTH 8
#define MAX_ZOOM 4
/* Of the lifts: what the outlines may take, and what stipples aim at. */
#define FOR_OUTLINES 0.5
#define STIPPLE_MARGIN 0.985f

static InkLineStrokeSettings
outline_settings (const InkPenworkSettings *settings)
{
  return (InkLineStrokeSettings){ .lines = { .detail = settings->detail,
                                             .mask_strength = settings->separation.mask_strength,
                                             .min_length = 14,
                                             .close_gaps = 8,
                                             .max_bridge = 3,
                                             .in_map_pixels = TRUE },
                                  .nib.width = 1,
                                  .smoothness = 0.6f };
}

static InkGrid
build_walls (InkJob *job, const InkSeparation *separation, const InkPolylines *outlines)
{
  InkGrid walls = ink_grid_like (job, &separation->coverage[0]);

  for (gsize k = 0; k < outlines->lines.count && !ink_job_stopped (job); k++)
    {
      InkSpan line = outlines->lines.at[k];
      const InkVec *point = outlines->points.at + line.first;

      for (int i = 0; i < 8 * ink_span_sides (line); i++)
        walls.at[ink_grid_index (
            &walls,
            ink_times (ink_lerp (point[i / 8], point[(i / 8 + 1) % line.count], (float)(i % 8) / 8),
                       1 / separation->scale))] = 1;
    }
  return walls;
}

static InkStrokePen *
new_painter (const InkRun *run, const InkPenwork *work, const InkPolylines *lines)
{
  InkStrokes *strokes = g_new0 (InkStrokes, 1);

  strokes->set = ink_polylines_copy (run->job, lines);
  ink_strokes_scale (strokes, (float)work->zoom);
  for (gsize i = 0; i < lines->points.count; i++)
    (void)ink_list_push (run->job, &strokes->weight, 1);
  return ink_stroke_pen_new (
      run->job, strokes, &(InkNib){ work->pen_width * (float)work->zoom, TRUE },
      (InkRect){ 0, 0, work->zoom * run->input->width, work->zoom * run->input->height });
}

/* `lifts` are left for the tones. Each pen gets its share of them, and one in any case. */
static void
draw_tones (const InkPenworkSettings *settings, InkSheet sheet, gsize lifts, InkPolylines *lines)
{
  static void (*const methods[]) (const InkSheet *,
                                  InkPolylines *) = { ink_sheet_hatch, ink_sheet_flow,
                                                      ink_sheet_stipple, ink_sheet_tour };
  int pens = sheet.separation->pens;
  float dots = 0;
  gsize strokes = 0;

  for (sheet.pen = 0; settings->method == INK_METHOD_STIPPLE && sheet.pen < pens; sheet.pen++)
    dots += ink_sheet_count_dots (&sheet);
  sheet.dot = sqrtf (MAX (dots / (STIPPLE_MARGIN * (float)MAX (lifts, 1)), 1.0f));
  for (sheet.pen = 0; sheet.pen < pens && !ink_job_stopped (sheet.job); sheet.pen++)
    {
      sheet.seed = (guint32)settings->seed * INK_MAX_PENS + sheet.pen;
      methods[settings->method](&sheet, &lines[sheet.pen]);
      strokes += lines[sheet.pen].lines.count;
    }
  for (int k = 0; strokes > lifts && k < pens; k++)
    ink_strokes_chain (sheet.job, &lines[k],
                       1
                           + (gsize)((guint64)lines[k].lines.count
                                     * (lifts - MIN (lifts, (gsize)pens)) / MAX (strokes, 1)));
}

static gpointer
shade (const InkRun *run)
{
  const InkPenworkSettings *settings = run->params;
  const InkSeparation *separation = ink_get_separation (run, settings->separation);
  const InkPolylines *outlines =
      &ink_get_line_strokes (run, outline_settings (settings))->strokes->set;
  InkVec size = { (float)run->input->width, (float)run->input->height };
  InkPenwork *work = g_new0 (InkPenwork, 1);
  g_auto (InkGrid) walls = build_walls (run->job, separation, outlines);
  float width = settings->pen_width > 0
                    ? MAX (settings->pen_width, MAX (ink_length (size) / MAX_WIDTHS, MIN_WIDTH))
                    : MAX (ink_length (size) / USUAL_WIDTHS, 1.0f);
  gsize lifts = settings->max_lifts ? settings->max_lifts : G_MAXINT;

  work->pen_width = width;
  work->zoom = MIN ((int)ceilf (PAINTED_WIDTH / width), MAX_ZOOM);
  work->pens = separation->pens + settings->has_outlines;
  if (settings->has_outlines)
    {
      work->lines[separation->pens] = ink_polylines_copy (run->job, outlines);
      ink_strokes_keep_longest (
          run->job, &work->lines[separation->pens],
          (gsize)(FOR_OUTLINES * (double)(lifts - MIN (lifts, (gsize)separation->pens))));
    }
  draw_tones (settings,
              (InkSheet){ run->job, separation, .size = ink_times (size, 1 / width),
                          .cells = width / separation->scale, .walls = &walls,
                          .faces = run->sight.faces, .angle = settings->angle * (float)G_PI / 180 },
              lifts - work->lines[separation->pens].lines.count, work->lines);
  for (int k = 0; k < work->pens && !ink_job_stopped (run->job); k++)
    {
      InkPolylines *lines = &work->lines[k];

      work->colors[k] = separation->colors[MIN (k, separation->pens - 1)];
      for (gsize i = 0; k < separation->pens && i < lines->points.count; i++)
        lines->points.at[i] = ink_times (lines->points.at[i], width);
      work->painters[k] = new_painter (run, work, lines);
    }
  return work;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkPenworkSettings *settings = data;

  ink_need_separation (needs, settings->separation);
  ink_need_line_strokes (needs, outline_settings (settings));
}

static void
free_work (gpointer data)
{
  InkPenwork *work = data;

  for (int k = 0; k <= INK_MAX_PENS; k++)
    {
      ink_polylines_clear (&work->lines[k]);
      g_clear_pointer (&work->painters[k], ink_stroke_pen_free);
    }
  g_free (work);
}

const InkAnalysis ink_penwork_analysis = {
  .name = "penwork", .list_needs = list_needs, .run = shade, .free = free_work
};
