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
ink_crossings_negate_inside (const InkCrossings *crossings, InkRect row, float *values)
{
  int winding = 0, from = row.x;

  for (gsize i = first_of_row (crossings, row.y);
       i < crossings->count && crossings->at[i].row == row.y && from < ink_rect_right (row); i++)
    {
      int to = CLAMP ((int)ceilf (crossings->at[i].x - 0.5f), row.x, ink_rect_right (row));

      for (int x = from; winding > 0 && x < to; x++)
        values[x - row.x] = -values[x - row.x];
      winding += crossings->at[i].change;
      from = to;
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
