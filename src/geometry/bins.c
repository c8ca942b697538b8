#include "bins.h"

InkBins
ink_bins_new (InkJob *job, InkRect area, int size, int shapes, InkBoxFunc box, gconstpointer data)
{
  InkBins bins = { area, size, (area.width + size - 1) / size, NULL, NULL };
  gsize cells = (gsize)bins.columns * ((area.height + size - 1) / size);

  bins.start = ink_job_new (job, gsize, cells + 1);
  /* First count up to each cell's end, then fill down to its start. */
  for (int pass = 0; pass < 2 && !ink_job_stopped (job); pass++)
    {
      for (int shape = shapes; shape-- > 0;)
        {
          InkRect met = ink_rect_cells (box (shape, data), area, size);

          for (int y = met.y; y < ink_rect_bottom (met); y++)
            for (int x = met.x; x < ink_rect_right (met); x++)
              if (pass == 0)
                bins.start[(gsize)y * bins.columns + x]++;
              else
                bins.shapes[--bins.start[(gsize)y * bins.columns + x]] = shape;
        }
      if (pass == 0)
        {
          for (gsize i = 1; i <= cells; i++)
            bins.start[i] += bins.start[i - 1];
          bins.shapes = ink_job_new (job, int, bins.start[cells]);
        }
    }
  return bins;
}

void
ink_bins_clear (InkBins *bins)
{
  g_clear_pointer (&bins->start, g_free);
  g_clear_pointer (&bins->shapes, g_free);
}

void
ink_bins_visit (const InkBins *bins, InkRect rect, InkBinFunc func, gpointer data)
{
  InkRect met = ink_rect_cells (rect, bins->area, bins->size);

  for (int y = met.y; y < ink_rect_bottom (met); y++)
    for (int x = met.x; x < ink_rect_right (met); x++)
      {
        const gsize *start = bins->start + (gsize)y * bins->columns + x;
        InkRect cell = { bins->area.x + x * bins->size, bins->area.y + y * bins->size, bins->size,
                         bins->size };

        func (ink_rect_intersect (cell, rect), bins->shapes + start[0], (int)(start[1] - start[0]),
              data);
      }
}
