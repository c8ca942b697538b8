/* A pixel amid its like has its nearest colour. Any other is taken for a mixture of the colours on
 * both sides of its edge, and so never for a third one that happens to lie between them. */
#include "steps.h"

#include <string.h>

/* Which colours are near is kept for blocks of this width. */
#define BLOCK 4
/* With the index of a pixel's nearest colour, if it is far from that too. */
#define IMPURE 128
/* What it costs to explain a colour as another one's thin trace, for each step that it lacks. */
#define THINNING 0.12f
/* Hue that bleeding explains still counts for this share. */
#define STRICTNESS 0.5f
/* A line that fills no pixel by half stays if its width is so many pixels. */
#define THINNEST 0.55f

typedef struct
{
  const InkRaster *raster;
  const InkSwatches *swatches;
  guint8 *labels, *is_mixed;
  /* For each block, a bit for each colour that has a pixel amid its like there. */
  guint64 *present;
  int block_columns, block_rows;
} Labelling;

static void
find_nearest (int y, InkScratch *scratch, gpointer data)
{
  const Labelling *self = data;
  const InkSwatches *swatches = self->swatches;
  const InkPacked *row = self->raster->at + (gsize)y * self->raster->width;
  guint8 *out = self->labels + (gsize)y * self->raster->width;
  float pure = swatches->is_photo ? INFINITY : 10 + 2 * swatches->ringing;

  for (int x = 0, end, width = self->raster->width; x < width; x = end)
    {
      InkColor color = ink_ycc (ink_unpack (row[x]));
      int index = ink_clusters_nearest (swatches->color, swatches->count, color);

      for (end = x + 1; end + 8 <= width && !memcmp (row + end - 1, row + end, 8 * sizeof *row);)
        end += 8;
      while (end < width && row[end] == row[x])
        end++;
      memset (out + x,
              index
                  | (ink_color_squared (color - swatches->color[index]) > pure * pure ? IMPURE : 0),
              end - x);
    }
}

static void
find_mixed (int block_row, InkScratch *scratch, gpointer data)
{
  const Labelling *self = data;
  int width = self->raster->width, height = self->raster->height;
  guint64 *present = self->present + (gsize)block_row * self->block_columns;

  for (int y = block_row * BLOCK; y < MIN ((block_row + 1) * BLOCK, height); y++)
    {
      const guint8 *row = self->labels + (gsize)y * width, *above = y ? row - width : row,
                   *below = y + 1 < height ? row + width : row;
      guint8 *is_mixed = self->is_mixed + (gsize)y * width;

      for (int x = 0; x < width; x++)
        if (x % 8 == 0 && x && x + 9 < width && row[x] < IMPURE && !memcmp (row + x, above + x, 8)
            && !memcmp (row + x, below + x, 8) && !memcmp (row + x - 1, row + x, 9))
          {
            present[x / BLOCK] |= 1ull << row[x];
            present[x / BLOCK + 1] |= 1ull << row[x];
            x += 7;
          }
        else if (row[x] < IMPURE && row[x] == above[x] && row[x] == below[x]
                 && row[x] == row[MAX (x - 1, 0)] && row[x] == row[MIN (x + 1, width - 1)])
          present[x / BLOCK] |= 1ull << row[x];
        else
          is_mixed[x] = TRUE;
    }
}

static guint64
present_near (const Labelling *self, int x, int y)
{
  guint64 present = 0;

  for (int v = MAX (y / BLOCK - 1, 0); v <= MIN (y / BLOCK + 1, self->block_rows - 1); v++)
    for (int u = MAX (x / BLOCK - 1, 0); u <= MIN (x / BLOCK + 1, self->block_columns - 1); u++)
      present |= self->present[(gsize)v * self->block_columns + u];
  return present;
}

typedef struct
{
  int index;
  float cost;
} Guess;

/* The colour that a pixel is; or, with a `ground` from 0 up, that it is a trace of on that. */
static Guess
identify (const InkSwatches *swatches, InkColor pixel, int ground, guint64 present)
{
  Guess best = { 0, INFINITY };

  for (int k = 0; k < swatches->count; k++)
    {
      InkColor color = swatches->color[k], under = swatches->color[MAX (ground, 0)];
      float cost = present >> k & 1 ? 0 : 4 + 2 * swatches->ringing;

      if (ground < 0 || ground == k)
        cost += ink_color_distance (pixel, color);
      else
        cost += (1 - STRICTNESS)
                    * ink_off_mixture (pixel, color, under, ink_swatches_bleeding (swatches))
                + STRICTNESS * ink_off_mixture (pixel, color, under, 0)
                + THINNING * (1 - ink_share_of (pixel, color, under))
                      * ink_color_distance (color, under);
      best = cost < best.cost ? (Guess){ k, cost } : best;
    }
  return best;
}

static gboolean
is_thin_line (const InkRaster *raster, int x, int y, const InkCrossSection *section, InkColor color,
              InkColor ground)
{
  float own = ink_share_of (section->own, color, ground), width = own;

  for (int side = -1; side <= 1; side += 2)
    {
      float share = ink_share_of (
          ink_raster_color (raster, x + side * section->dx, y + side * section->dy), color, ground);

      if (share > own)
        return FALSE;
      width += share;
    }
  return width > THINNEST && own > THINNEST / 2;
}

static int
unmix (const Labelling *self, int x, int y)
{
  const InkSwatches *swatches = self->swatches;
  const InkColor *color = swatches->color;
  InkCrossSection section = ink_raster_cross (self->raster, x, y);
  guint64 present = present_near (self, x, y);
  Guess ends[2] = { identify (swatches, section.ends[0], -1, present),
                    identify (swatches, section.ends[1], -1, present) },
        own = identify (swatches, section.own, -1, present);
  int surer = ends[1].cost < ends[0].cost, ground = ends[surer].index,
      other = identify (swatches, section.ends[!surer], ground, present).index;

  /* A narrow band between two others. */
  if (own.cost + 4 + swatches->ringing < ink_off_mixture (section.own, color[other], color[ground],
                                                          ink_swatches_bleeding (swatches)))
    return own.index;
  return ink_share_of (section.own, color[other], color[ground]) > 0.5f
                 || (ink_color_distance (color[other], color[ground]) > 10 * swatches->ringing
                     && is_thin_line (self->raster, x, y, &section, color[other], color[ground]))
             ? other
             : ground;
}

static void
label_row (int y, InkScratch *scratch, gpointer data)
{
  const Labelling *self = data;
  gsize width = self->raster->width;
  const guint8 *row = self->is_mixed + y * width;

  for (const guint8 *at = row; (at = memchr (at, TRUE, row + width - at)); at++)
    self->labels[at - self->is_mixed] = (guint8)unmix (self, (int)(at - row), y);
}

/* Where pixels touch only at their corners, the colour that is rarer there is a thin line. */
static void
join_corner (const Labelling *self, int x, int y)
{
  const InkRaster *raster = self->raster;
  guint8 *upper = self->labels + (gsize)y * raster->width + x, *lower = upper + raster->width;
  int lead = 0;

  if (upper[0] != lower[1] || upper[1] != lower[0] || upper[0] == upper[1])
    return;
  for (int v = MAX (y - 1, 0); v < MIN (y + 3, raster->height); v++)
    for (int u = MAX (x - 1, 0); u < MIN (x + 3, raster->width); u++)
      {
        guint8 label = self->labels[(gsize)v * raster->width + u];

        lead += (label == upper[0]) - (label == upper[1]);
      }

  int rare = lead > 0;
  InkColor line = self->swatches->color[upper[rare]], ground = self->swatches->color[upper[!rare]];
  gboolean is_upper = ink_share_of (ink_raster_color (raster, x + !rare, y), line, ground)
                      > ink_share_of (ink_raster_color (raster, x + rare, y + 1), line, ground);

  *(is_upper ? upper + !rare : lower + rare) = upper[rare];
}

guint8 *
ink_raster_label (InkJob *job, const InkRaster *raster, const InkSwatches *swatches)
{
  gsize width = raster->width, count = width * raster->height;
  int columns = (raster->width + BLOCK - 1) / BLOCK, rows = (raster->height + BLOCK - 1) / BLOCK;
  g_autofree guint8 *is_mixed = ink_job_new (job, guint8, count);
  g_autofree guint64 *present = ink_job_new (job, guint64, (gsize)columns * rows);
  guint8 *labels = ink_job_new (job, guint8, count);
  Labelling self = { raster, swatches, labels, is_mixed, present, columns, rows };

  ink_job_for_each (job, raster->height, find_nearest, &self);
  ink_job_for_each (job, rows, find_mixed, &self);
  if (!ink_job_for_each (job, raster->height, label_row, &self))
    return labels;
  for (const guint8 *at = is_mixed, *end = at + count - width; (at = memchr (at, TRUE, end - at));
       at++)
    if ((at - is_mixed) % width + 1 < width)
      join_corner (&self, (int)((at - is_mixed) % width), (int)((at - is_mixed) / width));
  ink_raster_drop_crumbs (job, raster, swatches, labels, is_mixed);
  return labels;
}
