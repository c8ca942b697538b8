#include "placement.h"

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_survey (needs, ((const InkMeshSettings *)settings)->survey);
}

static gpointer
place_mesh (const InkRun *run)
{
  const InkMeshSettings *settings = run->params;
  const InkSurvey *survey = ink_get_survey (run, settings->survey);
  InkMesh *mesh = ink_place_outline (run->job, survey, settings->vertices);

  if (!ink_job_stopped (run->job))
    (settings->placement == INK_PLACEMENT_EDGES ? ink_place_on_edges : ink_place_optimized) (
        run->job, survey, settings, mesh);
  return mesh;
}

const InkAnalysis ink_mesh_analysis = {
  .name = "mesh", .list_needs = list_needs, .run = place_mesh, .free = ink_mesh_free
};
