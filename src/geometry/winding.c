#include "winding.h"

#include "portable.h"

static int
in_reading_order (const void *one, const void *other)
{
  const InkCrossing *a = one, *b = other;

  return a->row != b->row ? a->row - b->row : (a->x > b->x) - (a->x < b->x);
}

InkCrossings
ink_crossings_of (InkJob *job, const InkSegments *segments)
{
  InkCrossings crossings = { 0 };

  for (gsize i = 0; i < segments->count && !ink_job_stopped (job); i++)
    {
      InkSegment segment = segments->at[i];
      gboolean rises = segment.to.y < segment.from.y;
      InkVec top = rises ? segment.to : segment.from, bottom = rises ? segment.from : segment.to;

      for (int row = (int)ceilf (top.y - 0.5f); row < (int)ceilf (bottom.y - 0.5f); row++)
        (void)ink_list_push (
            job, &crossings,
            (InkCrossing){
                row, top.x + ((float)row + 0.5f - top.y) / (bottom.y - top.y) * (bottom.x - top.x),
                rises ? 1 : -1 });
    }
  if (crossings.count)
    ink_sort (crossings.at, crossings.count, sizeof (InkCrossing), in_reading_order);
  return crossings;
}

static gsize
first_of_row (const InkCrossings *crossings, int row)
{
  gsize low = 0, high = crossings->count;

  while (low < high)
    if (crossings->at[(low + high) / 2].row < row)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

void
ink_crossings_negate_inside (const InkCrossings *crossings, const InkPlane *plane)
{
  InkRect rect = plane->rect;

  for (gsize i = first_of_row (crossings, rect.y);
       i < crossings->count && crossings->at[i].row < ink_rect_bottom (rect);)
    {
      int row = crossings->at[i].row, winding = 0;
      float *values = ink_plane_at (plane, rect.x, row);
      gssize from = 0;

      for (; i < crossings->count && crossings->at[i].row == row && from < rect.width; i++)
        {
          gssize to = CLAMP ((int)ceilf (crossings->at[i].x - 0.5f) - rect.x, 0, rect.width);

          for (gssize x = winding > 0 ? from : to; x < to; x++)
            values[x] = -values[x];
          winding += crossings->at[i].change;
          from = to;
        }
      while (i < crossings->count && crossings->at[i].row == row)
        i++;
    }
}

gboolean
ink_crossings_surround (const InkCrossings *crossings, InkVec place)
{
  int row = (int)floorf (place.y), winding = 0;

  for (gsize i = first_of_row (crossings, row);
       i < crossings->count && crossings->at[i].row == row && crossings->at[i].x < place.x; i++)
    winding += crossings->at[i].change;
  return winding > 0;
}
