#include "penwork.h"

#include "line-strokes.h"
#include "sheet.h"

/* How many pen widths the picture's diagonal is by default, which is 0.4 mm on A4; and at most. */
#define USUAL_WIDTHS 800
#define MAX_WIDTHS 3000
#define MIN_WIDTH 0.5f
/* A pen is painted at least this many pixels wide, if that takes no more than the zoom. */
#define PAINTED_WIDTH 8
#define MAX_ZOOM 4

static InkLineStrokeSettings
outline_settings (const InkPenworkSettings *settings)
{
  return (InkLineStrokeSettings){ .lines = { .detail = settings->detail,
                                             .mask_strength = settings->shares.mask_strength,
                                             .min_length = 14,
                                             .close_gaps = 8,
                                             .max_bridge = 3,
                                             .in_map_pixels = TRUE },
                                  .nib.width = 1,
                                  .smoothness = 0.6f };
}

static InkGrid
build_walls (InkJob *job, const InkShares *shares, const InkPolylines *outlines)
{
  InkGrid walls = ink_grid_like (job, &shares->shares[0]);

  for (gsize k = 0; k < outlines->lines.count && !ink_job_stopped (job); k++)
    {
      InkSpan line = outlines->lines.at[k];
      const InkVec *point = outlines->points.at + line.first;

      for (int i = 0; i < 8 * ink_span_sides (line); i++)
        walls.at[ink_grid_index (
            &walls,
            ink_times (ink_lerp (point[i / 8], point[(i / 8 + 1) % line.count], (float)(i % 8) / 8),
                       1 / shares->scale))] = 1;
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

static gpointer
shade (const InkRun *run)
{
  static void (*const methods[]) (const InkSheet *,
                                  InkPolylines *) = { ink_sheet_hatch, ink_sheet_flow,
                                                      ink_sheet_stipple, ink_sheet_tour };
  const InkPenworkSettings *settings = run->params;
  const InkShares *shares = ink_get_shares (run, settings->shares);
  const InkPolylines *outlines =
      &ink_get_line_strokes (run, outline_settings (settings))->strokes->set;
  InkVec size = { (float)run->input->width, (float)run->input->height };
  InkPenwork *work = g_new0 (InkPenwork, 1);
  g_auto (InkGrid) walls = build_walls (run->job, shares, outlines);
  float width = settings->pen_width > 0
                    ? MAX (settings->pen_width, MAX (ink_length (size) / MAX_WIDTHS, MIN_WIDTH))
                    : MAX (ink_length (size) / USUAL_WIDTHS, 1.0f);

  work->pen_width = width;
  work->zoom = MIN ((int)ceilf (PAINTED_WIDTH / width), MAX_ZOOM);
  work->pens = shares->pens + settings->has_outlines;
  for (int k = 0; k < work->pens && !ink_job_stopped (run->job); k++)
    {
      InkPolylines *lines = &work->lines[k];

      work->colors[k] = shares->colors[MIN (k, shares->pens - 1)];
      if (k == shares->pens)
        *lines = ink_polylines_copy (run->job, outlines);
      else
        {
          methods[settings->method](&(InkSheet){ run->job, shares, k,
                                                 (guint32)settings->seed * INK_MAX_PENS + k,
                                                 ink_times (size, 1 / width), width / shares->scale,
                                                 &walls, run->sight.faces },
                                    lines);
          for (gsize i = 0; i < lines->points.count; i++)
            lines->points.at[i] = ink_times (lines->points.at[i], width);
        }
      work->painters[k] = new_painter (run, work, lines);
    }
  return work;
}

static void
list_needs (gconstpointer data, InkNeeds *needs)
{
  const InkPenworkSettings *settings = data;

  ink_need_shares (needs, settings->shares);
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
