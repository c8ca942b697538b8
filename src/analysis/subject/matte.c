#include "matte.h"

#include "grid-specks.h"
#include "settle.h"

#include <string.h>

/* Colours are counted in blocks, of which the long side has so many. */
#define BLOCKS 18
/* Lengths are thousandths of the long side. */
#define BORDER_DOUBT 2
#define WINDOW 5
#define BLUR_BEFORE_STRAYS 2.5f
/* No colour counts as rarer on either side. */
#define RAREST 0.004f
/* A smaller variance of colour is no edge. */
#define GRAIN 4e-4f

typedef struct
{
  InkJob *job;
  const InkReduced *picture;
  const InkColor *colors;
  const InkGrid *mask;
  float unit;
  int block, columns, rows;
  /* For each block and colour: how much of it is the background's, and the subject's. */
  float (*counts)[INK_COLOR_BINS][2];
  InkGrid prior;
} Matting;

static void
count_block (int index, InkScratch *scratch, gpointer data)
{
  const Matting *self = data;
  float (*counts)[2] = self->counts[index],
        (*plain)[2] = ink_scratch_take (scratch, sizeof *self->counts);
  InkRect rect =
      ink_rect_intersect (ink_rect_grow ((InkRect){ index % self->columns * self->block,
                                                    index / self->columns * self->block, 0, 0 },
                                         self->block, self->block),
                          ink_source_rect (&self->picture->source));
  float totals[2] = { 1, 1 };

  memset (counts, 0, sizeof *self->counts);
  for (int y = rect.y; y < ink_rect_bottom (rect); y++)
    for (int x = rect.x + y % 2; x < ink_rect_right (rect); x += 2)
      {
        gsize i = (gsize)y * self->mask->width + x;
        int side = self->mask->at[i] > 0.5f;
        float sureness = 2 * self->mask->at[i] - 1;

        counts[ink_color_bin (self->colors[i])][side] += sureness * sureness;
        totals[side] += sureness * sureness;
      }
  /* Neighbouring colours count a little too. */
  for (int step = 1; step < INK_COLOR_BINS; step *= INK_COLOR_STEPS)
    {
      memcpy (plain, counts, sizeof *self->counts);
      for (int bin = 0; bin < INK_COLOR_BINS; bin++)
        for (int side = 0, place = bin / step % INK_COLOR_STEPS; side < 2; side++)
          counts[bin][side] += 0.15f
                               * ((place ? plain[bin - step][side] : 0)
                                  + (place + 1 < INK_COLOR_STEPS ? plain[bin + step][side] : 0));
    }
  for (int bin = 0; bin < INK_COLOR_BINS; bin++)
    for (int side = 0; side < 2; side++)
      counts[bin][side] /= totals[side];
}

/* Bayes's rule, with the network's word as the prior and the colours around as the evidence. */
static void
judge_row (int y, InkScratch *scratch, gpointer data)
{
  const Matting *self = data;
  float v = (float)(y % self->block) / (float)self->block;

  for (int x = 0; x < self->mask->width; x++)
    {
      gsize i = (gsize)y * self->mask->width + x;
      float prior = self->prior.at[i], u = (float)(x % self->block) / (float)self->block,
            shares[2] = { RAREST, RAREST };

      self->mask->at[i] = prior;
      if (prior < 0.004f || prior > 0.996f)
        continue;
      for (int k = 0, bin = ink_color_bin (self->colors[i]); k < 4; k++)
        for (int side = 0; side < 2; side++)
          shares[side] += (k % 2 ? u : 1 - u) * (k / 2 ? v : 1 - v)
                          * self->counts[(y / self->block + k / 2) * self->columns + x / self->block
                                         + k % 2][bin][side];
      /* Neighbours repeat each other's evidence, so it counts half. */
      self->mask->at[i] = prior / (prior + (1 - prior) * sqrtf (shares[0] / shares[1]));
    }
}

static void
weigh_colors (Matting *self)
{
  const InkGrid *mask = self->mask;

  self->block = MAX (mask->width, mask->height) / BLOCKS + 1;
  self->columns = mask->width / self->block + 2;
  self->rows = mask->height / self->block + 2;
  self->counts = ink_job_alloc (self->job, (gsize)self->columns * self->rows, sizeof *self->counts);
  self->prior = ink_grid_blur (self->job, mask, BORDER_DOUBT * self->unit);
  ink_job_for_each (self->job, self->columns * self->rows, count_block, self);
  ink_job_for_each (self->job, mask->height, judge_row, self);
  g_free (self->counts);
  ink_grid_clear (&self->prior);
}

/* The mask is the fourth channel. */
static InkGrid
local_mean (const Matting *self, const InkGrid *spare, int one, int other)
{
  INK_EACH_CELL (i, self->job, spare)
    spare->at[i] = (one < 3 ? self->colors[i][one] : self->mask->at[i])
                   * (other < 0 ? 1 : self->colors[i][other]);
  return ink_grid_blur (self->job, spare, MAX (WINDOW * self->unit, 1.0f));
}

static InkColor
cross (InkColor a, InkColor b)
{
  return (InkColor){ a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                     a[0] * b[1] - a[1] * b[0], 0 };
}

static float
dot (InkColor a, InkColor b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* The least-squares line from colour to mask, by Cramer's rule. */
static InkColor
fit_cell (const InkGrid means[4], InkGrid products[4][3], gsize i)
{
  InkColor rows[4] = { 0 },
           mean = { means[0].at[i], means[1].at[i], means[2].at[i], means[3].at[i] };

  if (mean[3] < 1e-4f || mean[3] > 1 - 1e-4f)
    return (InkColor){ 0, 0, 0, mean[3] };
  for (int a = 0; a < 4; a++)
    for (int b = 0; b < 3; b++)
      rows[a][b] =
          products[MAX (a, b)][MIN (a, b)].at[i] - mean[a] * mean[b] + (a == b ? GRAIN : 0);

  InkColor fit = (cross (rows[1], rows[2]) * rows[3][0] + cross (rows[2], rows[0]) * rows[3][1]
                  + cross (rows[0], rows[1]) * rows[3][2])
                 / MAX (dot (rows[0], cross (rows[1], rows[2])), GRAIN * GRAIN * GRAIN);
  fit[3] = mean[3] - dot (fit, mean);
  return fit;
}

static void
fit_colors (const Matting *self, InkColor *fit)
{
  InkJob *job = self->job;
  g_auto (InkGrid) spare = ink_grid_like (job, self->mask);
  InkGrid means[4], products[4][3] = { 0 };

  for (int a = 0; a < 4; a++)
    {
      means[a] = local_mean (self, &spare, a, -1);
      for (int b = 0; b <= MIN (a, 2); b++)
        products[a][b] = local_mean (self, &spare, a, b);
    }
  INK_EACH_CELL (i, job, &spare)
    fit[i] = fit_cell (means, products, i);
  for (int c = 0; c < 4; c++)
    {
      ink_grid_clear (&means[c]);
      for (int b = 0; b < 3; b++)
        ink_grid_clear (&products[c][b]);
      INK_EACH_CELL (i, job, &spare)
        spare.at[i] = fit[i][c];

      g_auto (InkGrid) smooth = ink_grid_blur (job, &spare, MAX (0.6f * WINDOW * self->unit, 0.7f));
      INK_EACH_CELL (i, job, &smooth)
        fit[i][c] = smooth.at[i];
    }
}

/* Islands and holes that are small beside the subject go, and so does the haze around them. */
static void
drop_strays (InkJob *job, const InkGrid *mask)
{
  float area = 0;

  INK_EACH_CELL (i, job, mask)
    area += (float)((mask->at[i] -= 0.5f) > 0);
  ink_grid_drop_specks (job, mask, area / 25, area / 150, NULL);
  INK_EACH_CELL (i, job, mask)
    mask->at[i] = mask->at[i] > 0;
}

InkReduced *
ink_matte (InkJob *job, const InkReduced *picture, float gain, const InkGrid *mask)
{
  InkReduced *fit = ink_reduced_new_empty (job, &picture->source, 1);
  Matting self = { job, picture, (const InkColor *)picture->pixels, mask,
                   .unit = (float)MAX (mask->width, mask->height) / 1000 };

  if (!fit)
    return NULL;
  weigh_colors (&self);
  ink_mask_snap (job, picture, mask);

  g_auto (InkGrid) calm = ink_grid_blur (job, mask, BLUR_BEFORE_STRAYS * self.unit);
  self.mask = &calm;
  drop_strays (job, &calm);
  fit_colors (&self, (InkColor *)fit->pixels);
  INK_EACH_CELL (i, job, mask)
    {
      InkColor *cell = (InkColor *)fit->pixels + i;

      mask->at[i] = ink_matte_value (*cell, self.colors[i]);
      *cell *= (InkColor){ gain, gain, gain, 1 };
    }
  fit->factor = picture->factor;
  return fit;
}
