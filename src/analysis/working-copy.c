#include "working-copy.h"

static gpointer
reduce (const InkRun *run)
{
  const InkWorkingSize *size = run->params;
  double pixels = (double)run->input->width * run->input->height;
  double scale = size->scale ? MAX (size->scale, sqrt (pixels / size->max_pixels))
                             : sqrt (pixels / size->automatic_pixels);

  scale = MAX (scale, size->may_enlarge ? 0.5 : 1);
  InkWorkingCopy copy = { scale == 1 ? NULL
                                     : (scale > 1 ? ink_reduced_new
                                                  : ink_enlarged_new) (run->job, run->input, scale),
                          (float)scale };
  return g_memdup2 (&copy, sizeof copy);
}

static void
free_copy (gpointer data)
{
  InkWorkingCopy *copy = data;

  g_clear_pointer (&copy->reduced, ink_reduced_free);
  g_free (copy);
}

const InkAnalysis ink_working_copy_analysis = {
  .name = "working copy", .run = reduce, .free = free_copy, .is_transient = TRUE
};
