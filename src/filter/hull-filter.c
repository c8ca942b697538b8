/* One outline around many pieces: find the shape, its hull, the offset outline, and shade by it. */
#include "hull-filter.h"

#include "fit.h"
#include "hull.h"
#include "hull/field.h"
#include "hull/shading.h"
#include "hull/shape.h"
#include "offset.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The cosine of the gentlest turn that a cut line keeps as a corner. */
#define CORNER_COSINE 0.87f

typedef struct
{
  InkPolylines loops;
  InkField field;
} Outline;

static gpointer
find_shape (const InkRun *run)
{
  return ink_shape_new (run);
}

static void
free_polygons (gpointer polygons)
{
  ink_polylines_clear (polygons);
  g_free (polygons);
}

static gpointer
find_polygons (const InkRun *run)
{
  const InkHullParams *params = run->params;
  const InkShape *shape = run->stage[INK_HULL_SHAPE];
  InkHullOptions options = { .concavity = params->concavity,
                             .unit = INK_HULL_UNIT,
                             .has_holes = params->holes,
                             .group_distance = params->separate
                                                   ? MAX (params->group_distance * INK_HULL_UNIT, 1)
                                                   : 0 };
  InkPolylines *polygons = g_new0 (InkPolylines, 1);
  InkPoints points = { 0 };

  for (gsize i = 0; run->points && i < run->points->count; i++)
    (void)ink_list_push (run->job, &points,
                         (InkPoint){ (int)lrintf (run->points->at[i].x * INK_HULL_UNIT),
                                     (int)lrintf (run->points->at[i].y * INK_HULL_UNIT) });
  if (!run->points)
    {
      points = ink_shape_points (run->job, shape, params->min_size, params->holes);
      options.spacing = 1.5 * shape->factor * INK_HULL_UNIT;
      options.is_solid = ink_shape_holds;
      options.data = shape;
    }
  ink_hull (run->job, points.at, points.count, &options, polygons);
  g_free (points.at);
  return polygons;
}

static void
free_outline (gpointer data)
{
  Outline *outline = data;

  ink_polylines_clear (&outline->loops);
  ink_field_clear (&outline->field);
  g_free (outline);
}

static gpointer
find_outline (const InkRun *run)
{
  const InkHullParams *params = run->params;
  const InkPolylines *polygons = run->stage[INK_HULL_POLYGONS];
  Outline *outline = g_new0 (Outline, 1);
  /* One group's hull may lie in another's; the least offset unites them. */
  gboolean may_overlap = params->separate && polygons->lines.count > 1 && params->offset == 0;

  for (gsize i = 0; i < polygons->points.count; i++)
    (void)ink_list_push (run->job, &outline->loops.points, polygons->points.at[i]);
  for (gsize i = 0; i < polygons->lines.count && !ink_job_stopped (run->job); i++)
    (void)ink_list_push (run->job, &outline->loops.lines, polygons->lines.at[i]);
  ink_offset_smoothly (run->job, &outline->loops, may_overlap ? INK_LEAST_OFFSET : params->offset,
                       params->smoothing);
  ink_tidy_loops (&outline->loops, params->holes);
  outline->field = ink_field_new (run->job, &outline->loops, ink_shading_reach (params) + 1);
  return outline;
}

static float
outward_reach (const InkHullParams *params)
{
  return params->side == INK_SIDE_INSIDE && params->shading != INK_SHADING_CONTOURS ? 0
         : params->side == INK_SIDE_INSIDE ? params->thickness / 2
                                           : ink_shading_reach (params);
}

static int
margin (gconstpointer data)
{
  const InkHullParams *params = data;

  return (int)ceilf (MAX (params->offset, INK_LEAST_OFFSET) + outward_reach (params)) + 1;
}

static InkRect
inked (const InkRun *run)
{
  return ink_polylines_box (&((const Outline *)run->stage[INK_HULL_OUTLINE])->loops,
                            outward_reach (run->params));
}

static gboolean
makes_alpha (gconstpointer params)
{
  return ((const InkHullParams *)params)->shading != INK_SHADING_MASK;
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkHullParams *params = run->params;
  const Outline *outline = run->stage[INK_HULL_OUTLINE];
  InkRect inside = ink_rect_intersect (tile, ink_source_rect (run->input));
  gboolean shows_picture = params->keep_picture && !ink_rect_is_empty (inside);

  if (!shows_picture || inside.width < tile.width || inside.height < tile.height)
    memset (out, 0, sizeof (InkColor) * tile.width * tile.height);
  if (shows_picture)
    ink_source_copy (run->input, inside, scratch,
                     out + 4 * ((gsize)(inside.y - tile.y) * tile.width + (inside.x - tile.x)),
                     (gssize)4 * tile.width);
  if (ink_shading_is_only_near (params) && !ink_field_reaches (&outline->field, tile))
    return;

  InkPlane distance = ink_field_read (run->job, &outline->field, tile, scratch);
  ink_shade (params, &distance, ((const InkShape *)run->stage[INK_HULL_SHAPE])->picture_is_opaque,
             out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  const InkHullParams *params = run->params;
  const InkPolylines *loops = &((const Outline *)run->stage[INK_HULL_OUTLINE])->loops;
  /* A bare hull is a polygon through its points, and a curve would miss some. */
  gboolean is_polygon = params->offset == 0 && params->smoothing == 0 && !params->separate;
  g_auto (InkPolylines) dense = { 0 };
  INK_LIST (guint8) is_corner = { 0 };

  for (gsize i = 0; i < loops->lines.count; i++)
    {
      const InkVec *point = loops->points.at + loops->lines.at[i].first;
      gsize first = dense.points.count;

      for (int k = 0, n = loops->lines.at[i].count; k < n; k++)
        {
          InkVec way = ink_minus (point[(k + 1) % n], point[k]);
          gboolean turns =
              is_polygon
              || ink_dot (ink_unit (way), ink_unit (ink_minus (point[k], point[(k + n - 1) % n])))
                     < CORNER_COSINE;

          for (int step = 0, steps = is_polygon ? 1 : 1 + (int)ink_length (way); step < steps;
               step++)
            if (ink_list_push (run->job, &dense.points,
                               ink_plus (point[k], ink_times (way, (float)step / (float)steps))))
              (void)ink_list_push (run->job, &is_corner, turns && step == 0);
        }
      ink_polylines_end (run->job, &dense, first, TRUE);
    }
  ink_fit_curves (run->job, &dense, is_corner.at, params->tolerance, drawing);
  g_free (is_corner.at);
  drawing->width = 1;
  memcpy (drawing->rgba, params->ink.rgba, sizeof drawing->rgba);
}

static char *
describe (const InkRun *run)
{
  int count = (int)((const Outline *)run->stage[INK_HULL_OUTLINE])->loops.lines.count;

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d outline", "%d outlines", count), count);
}

const InkFilter ink_hull_filter = {
  .params_size = sizeof (InkHullParams),
  .stages = { { find_shape, ink_shape_free },
              { find_polygons, free_polygons },
              { find_outline, free_outline } },
  .margin = margin,
  .inked = inked,
  .makes_alpha = makes_alpha,
  .draw = draw,
  .trace = trace,
  .describe = describe,
};
