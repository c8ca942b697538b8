/* A hull as a cut line, and what is printed under it. */
#include "hull-filter.h"

#include "corners.h"
#include "fit.h"
#include "nearest.h"
#include "offset.h"
#include "subject/subject.h"

#include <string.h>

/* The cosine of the gentlest turn that a cut line keeps as a corner. */
#define CORNER_COSINE 0.87f
/* The pixels' stairs leave ripples of up to this height, which would shake a knife. */
#define RIPPLE 0.4f
#define RIPPLE_PASSES 150
/* Of the longer side. */
#define MARK_LENGTH 0.04f
#define CUT_COLOR ((InkColor){ 1, 0, 1, 1 })

static void
iron (InkJob *job, InkPolylines *dense, const guint8 *is_corner, float radius)
{
  g_autofree InkVec *rough = ink_job_new (job, InkVec, dense->points.count),
                    *spare = ink_job_new (job, InkVec, dense->points.count);

  for (gsize i = 0; i < dense->lines.count && !ink_job_stopped (job); i++)
    {
      InkSpan loop = dense->lines.at[i];
      InkVec *point = dense->points.at + loop.first;

      memcpy (rough, point, sizeof *point * loop.count);
      ink_line_smooth (point, loop, is_corner + loop.first,
                       (int)MIN (radius * radius / 2, RIPPLE_PASSES), spare);
      for (int k = 0; k < loop.count; k++)
        {
          InkVec way = ink_unit (ink_minus (point[(k + 1) % loop.count], point[k])),
                 aside = { -way.y, way.x };
          float moved = ink_dot (ink_minus (point[k], rough[k]), aside);

          spare[k] = ink_plus (point[k], ink_times (aside, CLAMP (moved, -RIPPLE, RIPPLE) - moved));
        }
      memcpy (point, spare, sizeof *point * loop.count);
    }
}

static void
fit_loops (InkJob *job, const InkHullParams *params, const InkPolylines *loops, gboolean is_polygon,
           InkCurves *curves)
{
  g_auto (InkPolylines) dense = { 0 };
  INK_LIST (guint8) is_corner = { 0 };
  gboolean is_round = params->smoothing > 0 && params->offset > 0;

  for (gsize i = 0; i < loops->lines.count; i++)
    {
      const InkVec *point = loops->points.at + loops->lines.at[i].first;
      gsize first = dense.points.count;

      for (int k = 0, n = loops->lines.at[i].count; k < n; k++)
        {
          InkVec way = ink_minus (point[(k + 1) % n], point[k]);
          gboolean turns = is_polygon
                           || (!is_round
                               && ink_dot (ink_unit (way),
                                           ink_unit (ink_minus (point[k], point[(k + n - 1) % n])))
                                      < CORNER_COSINE);

          for (int step = 0, steps = is_polygon ? 1 : 1 + (int)ink_length (way); step < steps;
               step++)
            if (ink_list_push (job, &dense.points,
                               ink_plus (point[k], ink_times (way, (float)step / (float)steps))))
              (void)ink_list_push (job, &is_corner, turns && step == 0);
        }
      ink_polylines_end (job, &dense, first, TRUE);
    }
  if (is_round)
    iron (job, &dense, is_corner.at, params->offset + params->smoothing);
  ink_fit_curves (job, &dense, is_corner.at, params->tolerance, curves);
  g_free (is_corner.at);
}

static InkLayer *
add_printed (InkJob *job, InkDrawing *drawing, const char *name, InkPen pen)
{
  InkLayer *layer = ink_drawing_add_layer (job, drawing, name, pen);

  if (layer)
    layer->is_for_print = TRUE;
  return layer;
}

static void
add_artwork (const InkRun *run, const InkPolylines *loops, InkDrawing *drawing)
{
  const InkHullParams *params = run->params;
  g_auto (InkPolylines) wider = ink_polylines_copy (run->job, loops);
  InkLayer *layer = add_printed (run->job, drawing, "bleed", (InkPen){ .width = 0 });

  if (!layer || ink_job_stopped (run->job))
    return;
  ink_offset_smoothly (run->job, &wider, params->bleed, 0);
  ink_tidy_loops (&wider, TRUE);
  fit_loops (run->job, params, &wider, FALSE, &layer->loops);
  ink_layer_end_shape (run->job, layer, 0, params->sticker_color);
  layer = add_printed (run->job, drawing, "artwork", (InkPen){ .width = 0 });
  if (!layer)
    return;
  layer->artwork = ink_source_rect (run->input);
  if (ink_get_shape (run, params->polygons.shape)->is_subject)
    layer->cover = ink_job_new (run->job, guint8, (gsize)run->input->width * run->input->height);
  if (layer->cover)
    ink_subject_fill (run, layer->cover);
}

static void
add_marks (InkJob *job, InkRect around, InkDrawing *drawing)
{
  float length = MARK_LENGTH * (float)MAX (around.width, around.height);
  InkLayer *layer =
      add_printed (job, drawing, "marks", (InkPen){ { 0, 0, 0, 1 }, MAX (length / 16, 1.0f) });

  for (int i = 0; layer && i < 4; i++)
    {
      InkVec in = { i % 2 ? -length : length, i / 2 ? -length : length },
             corner = { (float)(i % 2 ? ink_rect_right (around) : around.x) - in.x / 2,
                        (float)(i / 2 ? ink_rect_bottom (around) : around.y) - in.y / 2 };
      gsize first = layer->strokes.anchors.count;

      ink_curves_add_corner (job, &layer->strokes, (InkVec){ corner.x + in.x, corner.y });
      ink_curves_add_corner (job, &layer->strokes, corner);
      ink_curves_add_corner (job, &layer->strokes, (InkVec){ corner.x, corner.y + in.y });
      ink_curves_end (job, &layer->strokes, first, FALSE);
    }
}

void
ink_hull_trace (const InkRun *run, const InkPolylines *loops, InkDrawing *drawing)
{
  const InkHullParams *params = run->params;

  if (params->has_artwork)
    add_artwork (run, loops, drawing);
  if (params->has_marks && loops->lines.count)
    add_marks (run->job, ink_polylines_box (loops, params->has_artwork ? params->bleed : 0),
               drawing);

  /* A cutter that goes by colour is not to take the marks or the bleed for it. */
  gboolean is_like_print =
      (params->has_marks && ink_color_squared (params->ink - (InkColor){ 0, 0, 0, 1 }) < 0.25f)
      || (params->has_artwork && ink_color_squared (params->ink - params->sticker_color) < 0.25f);
  InkLayer *layer = ink_drawing_add_layer (run->job, drawing, "cut line",
                                           (InkPen){ is_like_print ? CUT_COLOR : params->ink, 1 });
  /* A bare hull is a polygon through its points, and a curve would miss some. */
  if (layer)
    fit_loops (run->job, params, loops,
               params->offset == 0 && params->smoothing == 0 && !params->polygons.separate,
               &layer->strokes);
}
