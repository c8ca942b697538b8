#include "mesh/survey.h"
#include "paint.h"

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
trace_sides (InkJob *job, const InkFacets *facets, InkCurves *curves)
{
  const InkMesh *mesh = facets->mesh;
  g_autofree guint8 *wanted = ink_job_new (job, guint8, mesh->edges);

  for (int edge = 0; wanted && edge < mesh->edges; edge++)
    wanted[side_of (mesh, edge)] |= facets->of_triangle[edge / 3][3] > 0;
  for (int start = 0; wanted && start < mesh->vertices; start++)
    for (int vertex; (vertex = take_side (mesh, start, wanted)) != INK_NONE;)
      {
        gsize first = curves->anchors.count;

        ink_curves_add_corner (job, curves, in_pixels (mesh->point[start]));
        for (; vertex != INK_NONE; vertex = take_side (mesh, vertex, wanted))
          ink_curves_add_corner (job, curves, in_pixels (mesh->point[vertex]));
        ink_curves_end (job, curves, first, FALSE);
      }
}

/* All of them, or only those of the layer's own colour. */
static void
trace_triangles (InkJob *job, const InkFacets *facets, InkLayer *layer)
{
  layer->is_mosaic = TRUE;
  for (int t = 0; t < facets->mesh->edges / 3; t++)
    {
      InkColor weighted = facets->of_triangle[t], color = weighted / weighted[3];
      gsize first = layer->loops.anchors.count, first_loop = layer->loops.paths.count;

      if (weighted[3] == 0
          || (facets->palette.count && ink_color_squared (color - layer->pen.color) > 1e-8f))
        continue;
      color[3] = weighted[3];
      for (int i = 0; i < 3; i++)
        ink_curves_add_corner (job, &layer->loops,
                               in_pixels (ink_mesh_start (facets->mesh, 3 * t + i)));
      ink_curves_end (job, &layer->loops, first, TRUE);
      ink_layer_end_shape (job, layer, first_loop, color);
    }
}

void
ink_facets_trace (InkJob *job, const InkFacets *facets, const InkLowPolyParams *params,
                  InkDrawing *drawing)
{
  const InkPalette *palette = &facets->palette;
  int order[INK_MAX_COLORS];
  InkLayer *layer;

  ink_palette_order (palette, order);
  for (int k = 0; params->fill != INK_FILL_NONE && k < MAX (palette->count, 1); k++)
    {
      layer = palette->count
                  ? ink_drawing_add_color (job, drawing, palette->rgb[order[k]])
                  : ink_drawing_add_layer (job, drawing, "facets", (InkPen){ .width = 0 });
      if (layer)
        trace_triangles (job, facets, layer);
    }
  layer = ink_drawing_add_layer (job, drawing, "wire",
                                 (InkPen){ params->wire_color, ink_wire_width (params) });
  if (layer)
    trace_sides (job, facets, &layer->strokes);
}
