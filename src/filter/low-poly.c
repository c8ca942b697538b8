/* A picture as triangles: survey it, place a mesh, colour the facets, paint them. */
#include "low-poly.h"

#include "low-poly/paint.h"
#include "low-poly/placement.h"

#include <glib/gi18n-lib.h>

static gpointer
survey (const InkRun *run)
{
  return ink_survey_new (run);
}

static gpointer
place_mesh (const InkRun *run)
{
  const InkLowPolyParams *params = run->params;
  const InkSurvey *surveyed = run->stage[INK_LOW_POLY_SURVEY];
  InkMesh *mesh = ink_place_outline (run->job, surveyed, params->vertices);

  if (!ink_job_stopped (run->job))
    (params->placement == INK_PLACEMENT_EDGES ? ink_place_on_edges : ink_place_optimized) (
        run->job, surveyed, params, mesh);
  return mesh;
}

static gpointer
color_facets (const InkRun *run)
{
  return ink_facets_new (run, run->stage[INK_LOW_POLY_MESH]);
}

static gboolean
makes_alpha (gconstpointer params)
{
  return ((const InkLowPolyParams *)params)->fill == INK_FILL_NONE;
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  ink_facets_paint (run->stage[INK_LOW_POLY_FACETS], run->params, tile, out);
}

static void
trace (const InkRun *run, InkDrawing *drawing)
{
  ink_facets_trace (run->job, run->stage[INK_LOW_POLY_FACETS], run->params, drawing);
}

static char *
describe (const InkRun *run)
{
  const InkFacets *facets = run->stage[INK_LOW_POLY_FACETS];
  int count = 0;

  for (int t = 0; t < facets->mesh->edges / 3; t++)
    count += facets->of_triangle[t][3] > 0;
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d triangle", "%d triangles", count),
                          count);
}

const InkFilter ink_low_poly = {
  .params_size = sizeof (InkLowPolyParams),
  .stages = { { survey, ink_survey_free },
              { place_mesh, ink_mesh_free },
              { color_facets, ink_facets_free } },
  .makes_alpha = makes_alpha,
  .draw = draw,
  .trace = trace,
  .describe = describe,
};
