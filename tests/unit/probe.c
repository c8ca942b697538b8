/* Lets Python tests reach the geometry directly. Loops go in and out as x, y, … ended by NaN. */
#include "hull.h"
#include "hull/field.h"
#include "network.h"
#include "offset.h"
#include "subject/faces.h"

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

G_MODULE_EXPORT int probe_network (int number, const float *input, float *out);

/* Writes all outputs in a row, and returns how many numbers they are. */
int
probe_network (int number, const float *input, float *out)
{
  const InkNetwork *network =
      (const InkNetwork *[]){ &ink_subject_network, &ink_face_finder_network,
                              &ink_face_mesh_network }[number];
  g_autofree float *memory = g_new0 (float, network->memory + INK_ROW_SLACK);
  int count = 0;

  memcpy (memory + network->input.place, input,
          sizeof (float) * 3 * network->input.width * network->input.height);
  ink_network_run (&(InkJob){ 0 }, network, memory);
  for (const InkNetworkTensor *each = network->outputs;
       each < network->outputs + INK_MAX_NETWORK_OUTPUTS; each++)
    for (int i = 0; i < each->height * each->width * each->channels; i++)
      out[count++] = memory[each->place + i];
  return count;
}

G_MODULE_EXPORT int probe_faces (const guint8 *rgb, int width, int height, InkVec *points);

static void
fetch_bytes (const InkSource *source, InkRect rect, InkFetch as, gpointer out)
{
  const guint8 *rgb = *(const guint8 *const *)(source + 1);

  for (gsize y = 0; y < (gsize)rect.height; y++)
    memcpy ((guint8 *)out + 3 * y * rect.width, rgb + 3 * ((rect.y + y) * source->width + rect.x),
            (gsize)3 * rect.width);
}

/* Returns how many faces there are. */
int
probe_faces (const guint8 *rgb, int width, int height, InkVec *points)
{
  struct
  {
    InkSource source;
    const guint8 *rgb;
  } picture = { { width, height, 3, 3, fetch_bytes }, rgb };
  InkFaces *faces =
      ink_faces_analysis.run (&(InkRun){ .input = &picture.source, .job = &(InkJob){ 0 } });
  int count = (int)faces->list.count;

  for (gssize k = 0; k < count; k++)
    memcpy (points + k * INK_FACE_POINTS, faces->list.at[k].points, sizeof faces->list.at->points);
  ink_faces_analysis.free (faces);
  return count;
}
