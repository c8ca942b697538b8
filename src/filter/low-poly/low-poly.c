/* A picture as triangles: survey it, place a mesh, colour the facets, paint them. */
#include "low-poly.h"

#include "paint.h"

#include <glib/gi18n-lib.h>

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  ink_need_facets (needs, ((const InkLowPolyParams *)run->params)->facets);
}

static const InkFacets *
facets_of (const InkRun *run)
{
  return ink_get_facets (run, ((const InkLowPolyParams *)run->params)->facets);
}

static gboolean
makes_alpha (gconstpointer params)
{
  return ((const InkLowPolyParams *)params)->fill == INK_FILL_NONE;
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  InkLowPolyParams params = *(const InkLowPolyParams *)run->params;

  params.fill = run->plate.kind == INK_PLATE_LINES ? INK_FILL_NONE : params.fill;
  params.wire_width = run->plate.kind == INK_PLATE_COLOR ? 0 : params.wire_width;
  ink_facets_paint (facets_of (run), &params, tile, out);
}

static void
list_plates (const InkRun *run, InkPlates *plates)
{
  const InkLowPolyParams *params = run->params;

  if (params->fill != INK_FILL_NONE)
    ink_plates_add (plates, INK_PLATE_COLOR);
  if (params->fill == INK_FILL_NONE || params->wire_width > 0)
    ink_plates_add (plates, INK_PLATE_LINES);
}

static const InkPalette *
palette (const InkRun *run)
{
  return &facets_of (run)->palette;
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  ink_facets_trace (run->job, facets_of (run), run->params, drawing);
}

static char *
describe (const InkRun *run)
{
  const InkFacets *facets = facets_of (run);
  int count = 0;

  for (int t = 0; t < facets->mesh->edges / 3; t++)
    count += facets->of_triangle[t][3] > 0;
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d triangle", "%d triangles", count),
                          count);
}

const InkFilter ink_low_poly = {
  .params_size = sizeof (InkLowPolyParams),
  .list_analyses = list_analyses,
  .makes_alpha = makes_alpha,
  .draw = draw,
  .list_plates = list_plates,
  .palette = palette,
  .trace = trace,
  .describe = describe,
};
