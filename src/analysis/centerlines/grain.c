#include "cleaning.h"

#include "grid.h"

/* The share of the darkest ink nearby that covers the inside of a broad stroke. */
#define COVERED 0.62f
#define FAINTEST 12.0f

static InkGrid
grid_of (InkJob *job, const InkLineMap *darkness)
{
  InkGrid grid = ink_grid_new (job, darkness->width, darkness->height);

  for (int y = 0; grid.at && y < grid.height; y++)
    for (int x = 0; x < grid.width; x++)
      ink_grid_row (&grid, y)[x] = darkness->weight[ink_framed_index (darkness->stride, x, y)];
  return grid;
}

/* Without `where`, everywhere. */
static void
put_back (InkJob *job, const InkGrid *calm, const InkGrid *where, InkLineMap *darkness)
{
  for (int y = 0; !ink_job_stopped (job) && y < calm->height; y++)
    for (int x = 0; x < calm->width; x++)
      if (!where || ink_grid_row (where, y)[x] > 0)
        darkness->weight[ink_framed_index (darkness->stride, x, y)] =
            (guint8)(ink_grid_row (calm, y)[x] + 0.5f);
}

void
ink_smooth_grain (InkJob *job, InkLineMap *darkness, float sigma)
{
  g_auto (InkGrid) own = grid_of (job, darkness), calm = ink_grid_blur (job, &own, sigma);

  put_back (job, &calm, NULL, darkness);
}

void
ink_calm_broad_strokes (InkJob *job, InkLineMap *darkness, float width)
{
  g_auto (InkGrid) own = grid_of (job, darkness), calm = ink_grid_blur (job, &own, width / 5),
                   inside = ink_grid_dilate (job, &own, (int)(width / 3));

  INK_EACH_CELL (i, job, &own)
    inside.at[i] = calm.at[i] > MAX (COVERED * inside.at[i], FAINTEST) ? calm.at[i] : 0;

  g_auto (InkGrid) broad = ink_grid_dilate (job, &inside, (int)(0.7f * width));
  /* Writing on a stain or a highlight is much darker than that, and stays. */
  INK_EACH_CELL (i, job, &own)
    broad.at[i] -= COVERED * own.at[i];
  put_back (job, &calm, &broad, darkness);
}
