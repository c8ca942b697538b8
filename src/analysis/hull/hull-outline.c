#include "hull-outline.h"

#include "hull.h"
#include "offset.h"

static void
free_polygons (gpointer polygons)
{
  ink_polylines_clear (polygons);
  g_free (polygons);
}

static gpointer
find_polygons (const InkRun *run)
{
  const InkHullPolygonSettings *settings = run->params;
  const InkShape *shape = ink_get_shape (run, settings->shape);
  InkHullOptions options = {
    .concavity = settings->concavity,
    .unit = INK_HULL_UNIT,
    .has_holes = settings->holes,
    .group_distance = settings->separate ? MAX (settings->group_distance * INK_HULL_UNIT, 1) : 0
  };
  InkPolylines *polygons = g_new0 (InkPolylines, 1);
  InkPoints points = { 0 };

  for (gsize i = 0; run->points && i < run->points->count; i++)
    (void)ink_list_push (run->job, &points,
                         (InkPoint){ (int)lrintf (run->points->at[i].x * INK_HULL_UNIT),
                                     (int)lrintf (run->points->at[i].y * INK_HULL_UNIT) });
  if (!run->points)
    {
      points = ink_shape_points (run->job, shape, settings->min_size, settings->holes);
      options.spacing = 1.5 * shape->factor * INK_HULL_UNIT;
      options.is_solid = ink_shape_holds;
      options.data = shape;
    }
  ink_hull (run->job, points.at, points.count, &options, polygons);
  g_free (points.at);
  return polygons;
}

static void
need_shape (gconstpointer settings, InkNeeds *needs)
{
  ink_need_shape (needs, ((const InkHullPolygonSettings *)settings)->shape);
}

const InkAnalysis ink_hull_polygons_analysis = {
  .name = "hull polygons", .list_needs = need_shape, .run = find_polygons, .free = free_polygons
};

static void
free_outline (gpointer data)
{
  InkHullOutline *outline = data;

  ink_polylines_clear (&outline->loops);
  ink_field_clear (&outline->field);
  g_free (outline);
}

static gpointer
find_outline (const InkRun *run)
{
  const InkHullOutlineSettings *settings = run->params;
  const InkPolylines *polygons = ink_get_hull_polygons (run, settings->polygons);
  InkHullOutline *outline = g_new0 (InkHullOutline, 1);
  /* One group's hull may lie in another's; the least offset unites them. */
  gboolean may_overlap =
      settings->polygons.separate && polygons->lines.count > 1 && settings->offset == 0;

  outline->loops = ink_polylines_copy (run->job, polygons);
  ink_offset_smoothly (run->job, &outline->loops, may_overlap ? INK_MIN_OFFSET : settings->offset,
                       settings->smoothing);
  ink_tidy_loops (&outline->loops, settings->polygons.holes);
  outline->field = ink_field_new (run->job, &outline->loops, settings->reach);
  return outline;
}

static void
need_polygons (gconstpointer settings, InkNeeds *needs)
{
  ink_need_hull_polygons (needs, ((const InkHullOutlineSettings *)settings)->polygons);
}

const InkAnalysis ink_hull_outline_analysis = {
  .name = "hull outline", .list_needs = need_polygons, .run = find_outline, .free = free_outline
};
