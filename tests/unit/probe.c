/* Lets Python tests reach the geometry directly. Loops go in and out as x, y, … ended by NaN. */
#include "hull.h"
#include "hull/field.h"
#include "offset.h"

#include <gmodule.h>

G_MODULE_EXPORT int probe_hull (InkPoint *points, int count, double concavity,
                                double group_distance, gboolean holes, double offset,
                                double smoothing, InkVec *out);
G_MODULE_EXPORT void probe_distances (const InkVec *polygon, int count, int size, float *out);

int
probe_hull (InkPoint *points, int count, double concavity, double group_distance, gboolean holes,
            double offset, double smoothing, InkVec *out)
{
  InkHullOptions options = {
    .concavity = (float)concavity, .unit = 1, .group_distance = group_distance, .has_holes = holes
  };
  g_auto (InkPolylines) loops = { 0 };
  InkJob job = { 0 };
  int written = 0;

  ink_hull (&job, points, count, &options, &loops);
  ink_offset_smoothly (&job, &loops, (float)offset, (float)smoothing);
  ink_tidy_loops (&loops, holes);
  for (gsize i = 0; i < loops.lines.count; i++)
    {
      for (int k = 0; k < loops.lines.at[i].count; k++)
        out[written++] = loops.points.at[loops.lines.at[i].first + k];
      out[written++] = (InkVec){ NAN, NAN };
    }
  return written;
}

void
probe_distances (const InkVec *polygon, int count, int size, float *out)
{
  InkPolylines loops = { { (InkVec *)polygon, count, 0 },
                         { &(InkSpan){ 0, count, TRUE, 0 }, 1, 0 } };
  g_autoptr (InkScratch) scratch = ink_scratch_new ();
  InkJob job = { 0 };
  InkField field = ink_field_new (&job, &loops, (float)(2 * size));
  InkPlane distance = ink_field_read (&job, &field, (InkRect){ 0, 0, size, size }, scratch);

  for (int i = 0; i < size * size; i++)
    out[i] = *ink_plane_at (&distance, i % size, i / size);
  ink_field_clear (&field);
}
