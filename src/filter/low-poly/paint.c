/* Each sample belongs to exactly one triangle, so the shares of a pixel add up to 1: no seams. */
#include "paint.h"

#include "mesh/survey.h"
#include "scan.h"

#include <string.h>

#define SAMPLE_ROWS 8
/* Half the width of the wire's soft side. */
#define WIRE_SOFTNESS 0.8f

typedef struct
{
  const InkFacets *facets;
  const InkLowPolyParams *params;
  InkRect tile;
  InkColor *out;
} Painting;

typedef struct
{
  InkColor flat, corner[3], wire;
  /* Side i is opposite corner i. A pixel's distance from it is (pixel − origin) · normal. */
  InkVec origin[3], normal[3];
  float per_height[3], half_wire;
  gboolean is_smooth, antialias;
} Shader;

static Shader
new_shader (const Painting *self, int triangle, const InkPoint p[3])
{
  const InkLowPolyParams *params = self->params;
  InkColor wire = params->wire_color;
  Shader shader = {
    .flat = self->facets->of_triangle[triangle] * (float)(params->fill != INK_FILL_NONE),
    .wire = (InkColor){ wire[0], wire[1], wire[2], 1 } * wire[3],
    .half_wire = ink_wire_width (params) / 2,
    .is_smooth = params->fill == INK_FILL_SMOOTH,
    .antialias = params->antialias,
  };

  for (int i = 0; i < 3; i++)
    {
      InkPoint from = p[(i + 1) % 3], to = p[(i + 2) % 3];
      InkVec across = { (float)(from.y - to.y), (float)(to.x - from.x) };

      shader.corner[i] = self->facets->of_vertex[self->facets->mesh->origin[3 * triangle + i]];
      shader.origin[i] =
          (InkVec){ (float)from.x / INK_SUBPIXELS - 0.5f, (float)from.y / INK_SUBPIXELS - 0.5f };
      shader.normal[i] = ink_unit (across);
      shader.per_height[i] =
          ink_length (across) * INK_SUBPIXELS / (float)ink_orientation (p[0], p[1], p[2]);
    }
  return shader;
}

static inline float
soft_step (float distance)
{
  float t = CLAMP (0.5f + distance * (0.5f / WIRE_SOFTNESS), 0.0f, 1.0f);

  return t * t * (3 - 2 * t);
}

static inline InkColor
shade (const Shader *shader, int x, int y)
{
  InkColor color = shader->flat;
  float distance[3];

  if (!shader->is_smooth && shader->half_wire == 0)
    return color;
  for (int i = 0; i < 3; i++)
    distance[i] =
        ink_dot (ink_minus ((InkVec){ (float)x, (float)y }, shader->origin[i]), shader->normal[i]);
  if (shader->is_smooth)
    {
      /* A partly covered pixel's centre may lie outside. */
      float share[3];

      for (int i = 0; i < 3; i++)
        share[i] = MAX (distance[i] * shader->per_height[i], 1e-9f);
      color = shader->corner[0]
              + ((shader->corner[1] - shader->corner[0]) * share[1]
                 + (shader->corner[2] - shader->corner[0]) * share[2])
                    / (share[0] + share[1] + share[2]);
    }

  float nearest = fabsf (MIN (MIN (distance[0], distance[1]), distance[2]));
  float wire = shader->antialias ? soft_step (nearest + shader->half_wire)
                                       - soft_step (nearest - shader->half_wire)
                                 : (float)(nearest <= shader->half_wire && shader->half_wire > 0);
  return color + (shader->wire - color * shader->wire[3]) * wire;
}

/* Paints pixel row y, whose `rows` rows of samples have `columns` samples to a pixel. */
static inline void
paint_row (const Painting *self, const Shader *shader, InkTriangleScan *scan, InkRect part, int y,
           int columns, int rows)
{
  InkColor *out = self->out + (gssize)(y - self->tile.y) * self->tile.width;
  int left[SAMPLE_ROWS], right[SAMPLE_ROWS], first = G_MAXINT, end = 0, full_first = 0,
                                             full_end = G_MAXINT;

  for (int r = 0; r < rows; r++)
    {
      if (ink_triangle_scan_next (scan, &left[r], &right[r]))
        {
          first = MIN (first, left[r] / columns);
          end = MAX (end, (right[r] + columns - 1) / columns);
        }
      else
        left[r] = right[r] = 0;
      full_first = MAX (full_first, (left[r] + columns - 1) / columns);
      full_end = MIN (full_end, right[r] / columns);
    }
  end = MIN (end, ink_rect_right (part));
  full_end = MIN (full_end, end);
  for (int x = MAX (first, part.x); x < end;)
    if (x >= full_first && x < full_end)
      for (; x < full_end; x++)
        out[x - self->tile.x] = shade (shader, x, y);
    else
      {
        int samples = 0;

        for (int r = 0; r < rows; r++)
          samples += MAX (MIN (right[r], (x + 1) * columns) - MAX (left[r], x * columns), 0);
        out[x - self->tile.x] += shade (shader, x, y) * ((float)samples / (float)(columns * rows));
        x++;
      }
}

static inline void
paint_triangle (const Painting *self, InkRect part, int triangle, int columns, int rows)
{
  InkPoint p[3];

  ink_facet_corners (self->facets->mesh, triangle, p);
  int top = MAX (MIN (MIN (p[0].y, p[1].y), p[2].y) / INK_SUBPIXELS, part.y);
  InkTriangleScan scan =
      ink_triangle_scan (p, top * rows, INK_SUBPIXELS / columns, INK_SUBPIXELS / rows);
  Shader shader = new_shader (self, triangle, p);

  for (int y = top; y < ink_rect_bottom (part) && scan.row < scan.bottom; y++)
    paint_row (self, &shader, &scan, part, y, columns, rows);
}

static void
paint_cell (InkRect part, const int *triangles, int count, gpointer data)
{
  const Painting *self = data;

  for (int i = 0; i < count; i++)
    if (self->facets->of_triangle[triangles[i]][3] == 0)
      continue;
    else if (self->params->antialias)
      paint_triangle (self, part, triangles[i], INK_SUBPIXELS, SAMPLE_ROWS);
    else
      paint_triangle (self, part, triangles[i], 1, 1);
}

void
ink_facets_paint (const InkFacets *facets, const InkLowPolyParams *params, InkRect tile, float *out)
{
  Painting painting = { facets, params, tile, (InkColor *)out };
  gsize pixels = (gsize)tile.width * tile.height;

  memset (out, 0, pixels * sizeof (InkColor));
  ink_bins_visit (&facets->bins, tile, paint_cell, &painting);
  for (gsize i = 0; i < pixels; i++, out += 4)
    if (out[3] != 1 && out[3] > 0)
      for (int c = 0; c < 3; c++)
        out[c] /= out[3];
}
