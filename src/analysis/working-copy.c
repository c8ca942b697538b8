#include "working-copy.h"

#include "subject/fill-light.h"
#include "subject/push.h"

double
ink_working_scale (InkWorkingSize size, int width, int height)
{
  double pixels = (double)width * height,
         scale = size.scale ? MAX (size.scale, sqrt (pixels / size.max_pixels))
                            : sqrt (pixels / size.automatic_pixels);

  return MAX (scale, size.may_enlarge ? 0.5 : 1);
}

static gpointer
reduce (const InkRun *run)
{
  const InkWorkingSize *size = run->params;
  double scale = ink_working_scale (*size, run->input->width, run->input->height);
  InkWorkingCopy copy = { NULL, (float)scale };
  gboolean is_filled = size->is_relit && run->sight.faces && run->sight.faces->fill.at;
  float gain = size->is_relit ? run->sight.gain : 1;

  if (scale > 1 || (scale == 1 && (is_filled || gain > 1)))
    copy.reduced = ink_reduced_new (run->job, run->input, scale);
  else if (scale < 1)
    copy.reduced = ink_enlarged_new (run->job, run->input, scale, size->by_lines);
  ink_push (run->job, copy.reduced, gain);
  if (is_filled)
    ink_faces_cast_fill (run->job, run->sight.faces, run->sight.subject, copy.reduced, copy.scale);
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
