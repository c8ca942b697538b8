/* An offset outline lies at its distance from any loops, however they cross or fold. */
#include "offset.h"
#include "hull/field.h"
#include "input.h"

static float
distance_to (const InkSegments *segments, InkVec place)
{
  float min = INFINITY;

  for (gsize i = 0; i < segments->count; i++)
    min =
        MIN (min, ink_length (ink_from_segment (place, segments->at[i].from, segments->at[i].to)));
  return min;
}

static void
assert_field_is_exact (InkJob *job, const InkPolylines *loops, const InkSegments *segments,
                       InkVec near)
{
  InkField field = ink_field_new (job, loops, 50);
  g_autoptr (InkScratch) scratch = ink_scratch_new ();
  InkRect rect = { (int)near.x - 20, (int)near.y - 20, 40, 40 };
  InkPlane distances = ink_field_read (job, &field, rect, scratch);

  for (int y = rect.y; y < ink_rect_bottom (rect); y += 3)
    for (int x = rect.x; x < ink_rect_right (rect); x += 3)
      g_assert_cmpfloat_with_epsilon (
          fabsf (*ink_plane_at (&distances, x, y)),
          MIN (distance_to (segments, (InkVec){ (float)x + 0.5f, (float)y + 0.5f }), 50), 0.1);
  ink_field_clear (&field);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  Input in = { data, MIN (size, 100) };
  InkJob job = { 0 };
  g_auto (InkPolylines) loops = { 0 };
  float step = (float)take_range (&in, 5) / 32, distance = (float)(take (&in, 255) - 100) / 4;
  /* As far out as a layer reaches. */
  float origin = take (&in, 1) ? (float)(take_range (&in, 19) * (take (&in, 1) ? 1 : -1)) : 0;
  float smoothing = take (&in, 3) ? 0 : 20 * take_share (&in);

  while (in.left)
    {
      gsize first = loops.points.count;

      for (int left = take (&in, 15); left >= 0; left--)
        {
          float x = origin + step * (float)take (&in, 127);

          (void)ink_list_push (&job, &loops.points,
                               (InkVec){ x, origin + step * (float)take (&in, 127) });
        }
      ink_polylines_end (&job, &loops, first, TRUE);
    }

  InkSegments before = ink_segments_of (&job, &loops);
  float level = MAX (fabsf (distance), INK_MIN_OFFSET);
  assert_field_is_exact (&job, &loops, &before, (InkVec){ origin + 64 * step, origin + 64 * step });
  ink_offset_smoothly (&job, &loops, distance, smoothing);
  for (gsize i = 0; i < loops.points.count; i++)
    {
      float found = distance_to (&before, loops.points.at[i]);

      g_assert_true (isfinite (found));
      /* Within half a cell where two parts of the outline meet. */
      if (smoothing == 0 && distance != 0)
        g_assert_cmpfloat_with_epsilon (found, level, level < 12 ? 0.35 : 0.6);
    }
  ink_tidy_loops (&loops, TRUE);
  g_free (before.at);
  return 0;
}
