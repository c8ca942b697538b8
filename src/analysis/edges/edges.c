#include "edges.h"

#include "hysteresis.h"

static gpointer
find_ridges (const InkRun *run)
{
  const InkRidgeSettings *settings = run->params;

  return ink_ridges_find (run->job, run->input, settings->sigma);
}

const InkAnalysis ink_ridges_analysis = { .name = "ridges",
                                          .run = find_ridges,
                                          .free = ink_ridges_free };

static void
list_needs (gconstpointer settings, InkNeeds *needs)
{
  ink_need_ridges (needs, ((const InkEdgeSettings *)settings)->ridges);
}

static gpointer
find_edges (const InkRun *run)
{
  const InkEdgeSettings *settings = run->params;
  const InkRidges *ridges = ink_get_ridges (run, settings->ridges);

  if (settings->automatic)
    return ink_hysteresis_for_detail (run->job, ridges, settings->detail);
  return ink_hysteresis (run->job, ridges, settings->low, settings->high);
}

const InkAnalysis ink_edges_analysis = {
  .name = "edges", .list_needs = list_needs, .run = find_edges, .free = ink_line_map_free
};
