#include "paint.h"
#include "survey.h"

#include <string.h>

static InkVec
in_pixels (InkPoint point)
{
  return (InkVec){ (float)point.x / INK_SUBPIXELS, (float)point.y / INK_SUBPIXELS };
}

/* A side's number is its greater half-edge. */
static int
side_of (const InkMesh *mesh, int edge)
{
  return MAX (edge, mesh->twin[edge]);
}

/* Strikes one of a vertex's sides off `wanted`, and returns the vertex at its other end. */
static int
take_side (const InkMesh *mesh, int vertex, guint8 *wanted)
{
  INK_EACH_SPOKE (spoke, mesh, vertex)
    for (int inward = FALSE; inward <= TRUE; inward++)
      {
        int edge = inward ? ink_previous (spoke) : spoke;

        if (wanted[side_of (mesh, edge)])
          {
            wanted[side_of (mesh, edge)] = FALSE;
            return mesh->origin[inward ? edge : ink_next (edge)];
          }
      }
  return INK_NONE;
}

/* Each side once, in strokes that go on for as long as they can. */
static void
trace_sides (InkJob *job, const InkFacets *facets, InkDrawing *drawing)
{
  const InkMesh *mesh = facets->mesh;
  g_autofree guint8 *wanted = ink_job_new (job, guint8, mesh->edges);

  for (int edge = 0; wanted && edge < mesh->edges; edge++)
    wanted[side_of (mesh, edge)] |= facets->of_triangle[edge / 3][3] > 0;
  for (int start = 0; wanted && start < mesh->vertices; start++)
    for (int vertex; (vertex = take_side (mesh, start, wanted)) != INK_NONE;)
      {
        gsize first = drawing->anchors.count;

        ink_drawing_add_corner (job, drawing, in_pixels (mesh->point[start]));
        for (; vertex != INK_NONE; vertex = take_side (mesh, vertex, wanted))
          ink_drawing_add_corner (job, drawing, in_pixels (mesh->point[vertex]));
        ink_drawing_end_stroke (job, drawing, first, FALSE);
      }
}

void
ink_facets_trace (InkJob *job, const InkFacets *facets, const InkLowPolyParams *params,
                  InkDrawing *drawing)
{
  for (int t = 0; params->fill != INK_FILL_NONE && t < facets->mesh->edges / 3; t++)
    {
      InkRgba color = facets->of_triangle[t];
      InkFace face = { .rgba[3] = color[3] };

      if (color[3] == 0)
        continue;
      for (int i = 0; i < 3; i++)
        {
          face.corner[i] = in_pixels (ink_mesh_start (facets->mesh, 3 * t + i));
          face.rgba[i] = color[i] / color[3];
        }
      (void)ink_list_push (job, &drawing->faces, face);
    }
  trace_sides (job, facets, drawing);
  drawing->width = ink_wire_width (params);
  memcpy (drawing->rgba, params->wire_color.rgba, sizeof drawing->rgba);
}
