#include "mesh-sides.h"
#include "placement.h"

/* This follows the silhouette within a pixel, without following its stairs. */
#define TOLERANCE 0.7f
#define SILHOUETTE_SHARE 0.6

static gsize
count_above (const InkSurvey *survey, float min)
{
  gsize count = 0;

  for (gsize i = 0; i < survey->silhouette.points.count; i++)
    count += survey->rank[i] > min;
  return count;
}

static float
affordable_tolerance (const InkSurvey *survey, gsize budget)
{
  float tolerance = TOLERANCE;

  while (count_above (survey, tolerance) > budget)
    tolerance *= 1.1f;
  return tolerance;
}

static void
add_loop (InkMesh *mesh, const InkSurvey *survey, InkSpan loop, float tolerance, gboolean joins)
{
  int first = INK_NONE, last = INK_NONE;

  for (gsize i = loop.first; i < loop.first + loop.count; i++)
    if (survey->rank[i] > tolerance)
      {
        InkVec at = survey->silhouette.points.at[i];
        int vertex = ink_mesh_insert (
            mesh, (InkPoint){ (int)(at.x * INK_SUBPIXELS), (int)(at.y * INK_SUBPIXELS) });

        if (first == INK_NONE)
          first = vertex;
        else if (joins)
          ink_mesh_fix_side (mesh, last, vertex);
        last = vertex;
      }
  if (joins)
    ink_mesh_fix_side (mesh, last, first);
}

InkMesh *
ink_place_outline (InkJob *job, const InkSurvey *survey, int vertices)
{
  int right = survey->width * INK_SUBPIXELS, bottom = survey->height * INK_SUBPIXELS;
  const InkPoint frame[] = { { 0, 0 }, { right, 0 }, { right, bottom }, { 0, bottom } };
  int room = (int)MIN (vertices, (gint64)(survey->width + 1) * (survey->height + 1));
  float tolerance = affordable_tolerance (survey, (gsize)((room - 4) * SILHOUETTE_SHARE));
  InkMesh *mesh = ink_mesh_new (job, frame, 4, room);

  /* All the points first, so that few edges cross each side. */
  for (int joins = FALSE; joins <= TRUE; joins++)
    for (gsize i = 0; i < survey->silhouette.lines.count && !ink_job_stopped (job); i++)
      add_loop (mesh, survey, survey->silhouette.lines.at[i], tolerance, joins);
  if (mesh)
    ink_mesh_relax (mesh);
  return mesh;
}
