/* A stroke ends half way up its own edges. So the level that parts ink from paper is the darkness
 * on the nearest edges, whether they are a pencil's, a pen's or a stain's. */
#include "ink-mask.h"

#include "blur.h"
#include "grid.h"

#define CELL 4
/* As multiples of the noise. */
#define FAINTEST_EDGE 2.5f
#define FAINTEST_INK 4
#define FAINTEST_RIDGE 1
#define RIDGE_SIGMA 1.1f
/* An edge counts for this much less at each wider spread. */
#define FALL_OFF 0.004f
/* Far from any edge. */
#define PLAIN_LEVEL 100

typedef struct
{
  const InkLineMap *darkness;
  float noise;
  /* For each cell: how much edge it has, and that times its darkness. */
  InkGrid edges, level;
  InkBlur blur;
  InkLineMap *mask;
} Parting;

static void
weigh_edges (int row, InkScratch *scratch, gpointer data)
{
  const Parting *self = data;
  const InkLineMap *darkness = self->darkness;
  float faintest = FAINTEST_EDGE * self->noise, *restrict edges = ink_grid_row (&self->edges, row),
        *restrict level = ink_grid_row (&self->level, row);

  for (int y = MAX (CELL * row, 1); y < MIN (CELL * (row + 1), darkness->height - 1); y++)
    {
      const guint8 *in = darkness->weight + ink_framed_index (darkness->stride, 0, y);

      for (int x = 1; x < darkness->width - 1; x++)
        {
          int across = in[x + 1] - in[x - 1],
              down = in[x + darkness->stride] - in[x - darkness->stride];
          float squared = (float)(across * across + down * down) / 4;

          if (squared > faintest * faintest)
            {
              float slope = sqrtf (squared) - faintest;

              edges[x / CELL] += slope * slope;
              level[x / CELL] += slope * slope * (float)in[x];
            }
        }
    }
}

static InkGrid
spread (InkJob *job, const InkGrid *grid)
{
  InkGrid sum = ink_grid_blur (job, grid, 0.6f);
  float share = 1;

  for (int i = 0; i < 2; i++)
    {
      g_auto (InkGrid) wider = ink_grid_blur (job, grid, i ? 7 : 2);

      share *= FALL_OFF;
      INK_EACH_CELL (k, job, &sum)
        sum.at[k] += share * wider.at[k];
    }
  return sum;
}

/* 1 on a ridge, −1 in a valley between two strokes, and 0 on a slope or a plain. */
static int
relief (const float *at, gssize down, float faintest)
{
  float xx = at[-1] + at[1] - 2 * at[0], yy = at[-down] + at[down] - 2 * at[0],
        xy = (at[down + 1] + at[-down - 1] - at[down - 1] - at[1 - down]) / 4,
        slope = ink_length ((InkVec){ at[1] - at[-1], at[down] - at[-down] }) / 2,
        unevenness = ink_length ((InkVec){ (xx - yy) / 2, xy }), ridge = unevenness - (xx + yy) / 2,
        valley = unevenness + (xx + yy) / 2;

  if (valley > MAX (faintest, 0.03f * at[0]) && slope < 1.2f * valley && ridge < 0.5f * valley)
    return -1;
  return ridge > faintest && slope < 1.5f * ridge && ridge > 0.7f * valley;
}

static void
part_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Parting *self = data;
  const InkLineMap *darkness = self->darkness;
  InkRect around = ink_rect_grow (tile, self->blur.radius + 1, self->blur.radius + 1),
          known = ink_rect_intersect (around, (InkRect){ 0, 0, darkness->width, darkness->height });
  InkPlane plane = ink_plane_new (scratch, around);
  float faintest = FAINTEST_INK * self->noise;

  for (int y = known.y; y < ink_rect_bottom (known); y++)
    {
      const guint8 *in = darkness->weight + ink_framed_index (darkness->stride, known.x, y);
      float *restrict out = ink_plane_at (&plane, known.x, y);

      for (int i = 0; i < known.width; i++)
        out[i] = in[i];
    }
  ink_plane_extend (&plane, known);

  InkPlane smooth = ink_blur_apply (&self->blur, &plane, ink_rect_grow (tile, 1, 1), scratch);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      if (*ink_plane_at (&plane, x, y) > faintest)
        {
          int kind =
              relief (ink_plane_at (&smooth, x, y), smooth.stride, FAINTEST_RIDGE * self->noise);
          InkVec cell = { ((float)x + 0.5f) / CELL, ((float)y + 0.5f) / CELL };

          if (kind ? kind > 0 : *ink_plane_at (&plane, x, y) > ink_grid_sample (&self->level, cell))
            self->mask->weight[ink_framed_index (darkness->stride, x, y)] = 1;
        }
}

static InkLineMap *
mask_of_hard_lines (InkJob *job, const InkLineMap *darkness)
{
  InkLineMap *mask = ink_line_map_new (job, darkness->width, darkness->height);

  for (gsize i = 0; mask && i < ink_framed_size (mask->width, mask->height); i++)
    mask->weight[i] = darkness->weight[i] > INK_HARD_STEP;
  return mask;
}

InkLineMap *
ink_mask_of_ink (InkJob *job, const InkLineMap *darkness, const InkPaper *paper)
{
  if (paper->has_hairlines)
    return mask_of_hard_lines (job, darkness);

  Parting parting = { darkness, paper->noise, .blur = ink_blur_new (RIDGE_SIGMA),
                      .edges = ink_grid_new (job, (darkness->width - 1) / CELL + 1,
                                             (darkness->height - 1) / CELL + 1) };

  parting.level = ink_grid_like (job, &parting.edges);
  ink_job_for_each (job, parting.edges.height, weigh_edges, &parting);

  g_auto (InkGrid) edges = spread (job, &parting.edges), sums = spread (job, &parting.level);
  INK_EACH_CELL (i, job, &sums)
    parting.level.at[i] = edges.at[i] > 1e-12f ? sums.at[i] / edges.at[i] : PLAIN_LEVEL;
  parting.mask = ink_line_map_new (job, darkness->width, darkness->height);
  ink_job_for_tiles (job, (InkRect){ 0, 0, darkness->width, darkness->height }, parting.blur.radius,
                     part_tile, &parting);
  ink_grid_clear (&parting.edges);
  ink_grid_clear (&parting.level);
  return parting.mask;
}
