#include "grid.h"

#include "blur.h"
#include "hash.h"
#include "portable.h"

#include <string.h>

#define QUANTILE_SAMPLES 20000
#define LEVELLED_ROWS 8

InkGrid
ink_grid_new (InkJob *job, int width, int height)
{
  return (InkGrid){ ink_job_stopped (job) ? NULL : ink_job_new (job, float, (gsize)width *height),
                    width, height };
}

InkGrid
ink_grid_to_fill (InkJob *job, int width, int height)
{
  return (InkGrid){ ink_job_stopped (job)
                        ? NULL
                        : ink_job_alloc_to_fill (job, (gsize)width * height, sizeof (float)),
                    width, height };
}

InkGrid
ink_grid_copy (InkJob *job, const InkGrid *grid)
{
  InkGrid copy = ink_grid_like (job, grid);

  if (copy.at && grid->at)
    memcpy (copy.at, grid->at, sizeof (float) * ink_grid_cells (job, grid));
  return copy;
}

void
ink_grid_clear (InkGrid *grid)
{
  g_clear_pointer (&grid->at, g_free);
}

static InkRect
rect_of (const InkGrid *grid)
{
  return (InkRect){ 0, 0, grid->width, grid->height };
}

InkPlane
ink_grid_read (const InkGrid *grid, InkRect rect, InkScratch *scratch)
{
  InkRect inside = ink_rect_intersect (rect, rect_of (grid));
  InkPlane plane = ink_plane_new (scratch, rect);

  for (int y = inside.y; y < ink_rect_bottom (inside); y++)
    memcpy (ink_plane_at (&plane, inside.x, y), ink_grid_row (grid, y) + inside.x,
            sizeof (float) * inside.width);
  ink_plane_extend (&plane, inside);
  return plane;
}

void
ink_grid_write (const InkGrid *grid, const InkPlane *plane)
{
  InkRect rect = plane->rect;

  for (int y = rect.y; y < ink_rect_bottom (rect); y++)
    memcpy (ink_grid_row (grid, y) + rect.x, ink_plane_at (plane, rect.x, y),
            sizeof (float) * rect.width);
}

guint8 *
ink_grid_signs (InkJob *job, const InkGrid *grid)
{
  guint8 *restrict signs = ink_job_new (job, guint8, ink_grid_cells (job, grid));
  const float *values = grid->at;

  INK_EACH_CELL (i, job, grid)
    signs[i] = values[i] > 0;
  return signs;
}

InkExtent
ink_grid_extent (InkJob *job, const InkGrid *mask)
{
  int left = mask->width, top = mask->height, right = 0, bottom = 0, area = 0;

  for (int y = 0; y < mask->height && ink_grid_cells (job, mask); y++)
    for (int x = 0; x < mask->width; x++)
      if (ink_grid_row (mask, y)[x] > 0.5f)
        {
          left = MIN (left, x);
          right = MAX (right, x + 1);
          top = MIN (top, y);
          bottom = y + 1;
          area++;
        }
  return area ? (InkExtent){ { left, top, right - left, bottom - top }, (float)area }
              : (InkExtent){ 0 };
}

void
ink_grid_stamp (const InkGrid *grid, InkVec from, InkVec to, float radius, float rim)
{
  float reach = radius + rim;
  InkVec along = ink_minus (to, from);
  float per_length = 1 / (ink_dot (along, along) + 1e-20f);
  int left = MAX ((int)(MIN (from.x, to.x) - reach), 0),
      right = MIN ((int)(MAX (from.x, to.x) + reach), grid->width - 1);

  for (int y = MAX ((int)(MIN (from.y, to.y) - reach), 0);
       y <= MIN ((int)(MAX (from.y, to.y) + reach), grid->height - 1); y++)
    {
      float *row = ink_grid_row (grid, y);

      for (int x = left; x <= right; x++)
        {
          InkVec away = ink_minus ((InkVec){ (float)x + 0.5f, (float)y + 0.5f }, from);
          float share = MIN (MAX (ink_dot (away, along) * per_length, 0.0f), 1.0f),
                depth = radius - ink_length (ink_minus (away, ink_times (along, share)));

          row[x] = MAX (row[x], depth);
        }
    }
}

typedef struct
{
  const InkGrid *in;
  InkGrid out;
  int radius;
  InkBlur blur;
  float sign;
} Filtering;

static InkGrid
filter (InkJob *job, Filtering filtering, InkTileFunc func)
{
  filtering.out = ink_grid_to_fill (job, filtering.in->width, filtering.in->height);
  ink_job_for_tiles (job, rect_of (filtering.in), filtering.radius, func, &filtering);
  return filtering.out;
}

static void
blur_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Filtering *self = data;
  InkPlane plane =
      ink_grid_read (self->in, ink_rect_grow (tile, self->radius, self->radius), scratch);

  plane = ink_blur_apply (&self->blur, &plane, tile, scratch);
  ink_grid_write (&self->out, &plane);
}

InkGrid
ink_grid_blur (InkJob *job, const InkGrid *grid, float sigma)
{
  InkBlur blur = ink_blur_new (sigma);

  return filter (job, (Filtering){ .in = grid, .radius = blur.radius, .blur = blur }, blur_tile);
}

typedef struct
{
  const InkGrid *grid, *pull;
} Levelling;

/* Each cell waits for the one before it, so several rows go side by side. */
static void
level_rows (int band, InkScratch *scratch, gpointer data)
{
  const Levelling *self = data;
  gsize width = self->grid->width, top = (gsize)band * LEVELLED_ROWS,
        cells = MIN (LEVELLED_ROWS, self->grid->height - top) * width;
  float *restrict value = self->grid->at + top * width;
  const float *pull = self->pull->at + top * width;

  for (gsize x = 1; x < width; x++)
    for (gsize i = x; i < cells; i += width)
      value[i] += pull[i] * (value[i - 1] - value[i]);
  for (gsize x = width - 1; x-- > 0;)
    for (gsize i = x; i < cells; i += width)
      value[i] += pull[i] * (value[i + 1] - value[i]);
}

static void
pull_row (const Levelling *self, int y, int from)
{
  float *restrict value = ink_grid_row (self->grid, y);
  const float *other = ink_grid_row (self->grid, from), *pull = ink_grid_row (self->pull, y);

  for (int x = 0; x < self->grid->width; x++)
    value[x] += pull[x] * (other[x] - value[x]);
}

void
ink_grid_level (InkJob *job, const InkGrid *grid, const InkGrid *hindrance, float sigma)
{
  g_auto (InkGrid) pull = ink_grid_like (job, grid);
  Levelling levelling = { grid, &pull };
  int bands = (grid->height + LEVELLED_ROWS - 1) / LEVELLED_ROWS;

  INK_EACH_CELL (i, job, &pull)
    pull.at[i] = ink_exp (-MIN (1.6f * (1 + hindrance->at[i]) / sigma, 5.0f));
  /* Each round reaches half as far, and wipes out the streaks of the one before. */
  for (int round = 0; round < 4 && ink_job_for_each (job, bands, level_rows, &levelling); round++)
    {
      for (int y = 1; y < grid->height; y++)
        pull_row (&levelling, y, y - 1);
      for (int y = grid->height - 1; y-- > 0;)
        pull_row (&levelling, y, y + 1);
      INK_EACH_CELL (i, job, &pull)
        pull.at[i] *= pull.at[i];
    }
}

static void
slope_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Filtering *self = data;
  InkPlane plane = ink_grid_read (self->in, ink_rect_grow (tile, 1, 1), scratch);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      const float *in = ink_plane_at (&plane, tile.x, y);
      float *restrict out = ink_grid_row (&self->out, y) + tile.x;

      for (int i = 0; i < tile.width; i++)
        out[i] = ink_length (
                     (InkVec){ in[i + 1] - in[i - 1], in[i + plane.stride] - in[i - plane.stride] })
                 / 2;
    }
}

InkGrid
ink_grid_slope (InkJob *job, const InkGrid *grid)
{
  return filter (job, (Filtering){ .in = grid, .radius = 1 }, slope_tile);
}

/* Each pixel takes the largest of itself and the two that lie (dx, dy) away. The plane shrinks. */
static InkPlane
spread (const InkPlane *in, int dx, int dy, InkScratch *scratch)
{
  InkPlane out = ink_plane_new (scratch, ink_rect_grow (in->rect, -ABS (dx), -dy));
  gssize step = dy * in->stride + dx;

  for (int y = out.rect.y; y < ink_rect_bottom (out.rect); y++)
    {
      const float *from = ink_plane_at (in, out.rect.x, y);
      float *restrict to = ink_plane_at (&out, out.rect.x, y);

      for (int i = 0; i < out.rect.width; i++)
        to[i] = MAX (MAX (from[i - step], from[i + step]), from[i]);
    }
  return out;
}

static void
multiply (const InkPlane *plane, float factor)
{
  for (int y = 0; y < plane->rect.height; y++)
    for (int x = 0; x < plane->rect.width; x++)
      plane->data[y * plane->stride + x] *= factor;
}

/* An octagon is the sum of four line segments, and a segment that of ever longer triples. */
static void
spread_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  static const int ways[4][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 } };
  const Filtering *self = data;
  InkPlane plane =
      ink_grid_read (self->in, ink_rect_grow (tile, self->radius, self->radius), scratch);
  int diagonal = (int)(0.29f * (float)self->radius + 0.3f);

  multiply (&plane, self->sign);
  for (int way = 0; way < 4; way++)
    for (int done = 0, step, reach = way < 2 ? self->radius - 2 * diagonal : diagonal; done < reach;
         done += step)
      {
        step = MIN (2 * done + 1, reach - done);
        plane = spread (&plane, step * ways[way][0], step * ways[way][1], scratch);
      }
  multiply (&plane, self->sign);
  ink_grid_write (&self->out, &plane);
}

InkGrid
ink_grid_dilate (InkJob *job, const InkGrid *grid, int radius)
{
  return filter (job, (Filtering){ .in = grid, .radius = radius, .sign = 1 }, spread_tile);
}

InkGrid
ink_grid_erode (InkJob *job, const InkGrid *grid, int radius)
{
  return filter (job, (Filtering){ .in = grid, .radius = radius, .sign = -1 }, spread_tile);
}

/* Catmull and Rom's cubic, a quarter of the way from b to c. */
static inline float
quarter (float a, float b, float c, float d)
{
  return (-9 * a + 111 * b + 29 * c - 3 * d) * (1 / 128.0f);
}

static void
double_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Filtering *self = data;
  InkPlane plane = ink_grid_read (self->in, ink_rect_grow (tile, 2, 2), scratch);
  float *restrict row = ink_scratch_row (scratch, tile.width + 4) + 2;

  for (int y = 2 * tile.y; y < 2 * ink_rect_bottom (tile); y++)
    {
      const float *in = ink_plane_at (&plane, tile.x, y / 2);
      float *restrict out = ink_grid_row (&self->out, y) + 2 * tile.x;
      gssize step = y % 2 ? plane.stride : -plane.stride;

      for (int i = -2; i < tile.width + 2; i++)
        row[i] = quarter (in[i - step], in[i], in[i + step], in[i + 2 * step]);
      for (int i = 0; i < tile.width; i++)
        {
          out[2 * i] = quarter (row[i + 1], row[i], row[i - 1], row[i - 2]);
          out[2 * i + 1] = quarter (row[i - 1], row[i], row[i + 1], row[i + 2]);
        }
    }
}

InkGrid
ink_grid_double (InkJob *job, const InkGrid *grid)
{
  Filtering filtering = { .in = grid,
                          .out = ink_grid_to_fill (job, 2 * grid->width, 2 * grid->height) };

  ink_job_for_tiles (job, rect_of (grid), 2, double_tile, &filtering);
  return filtering.out;
}

static void
enlarge_row (int y, InkScratch *scratch, gpointer data)
{
  const Filtering *self = data;
  const InkGrid half = *self->in;
  float *restrict out = ink_grid_row (&self->out, y);

  for (int x = 0; x < self->out.width; x++)
    out[x] =
        ink_grid_sample (&half, ink_times ((InkVec){ (float)x + 0.5f, (float)y + 0.5f }, 0.5f));
}

InkGrid
ink_grid_enlarge (InkJob *job, const InkGrid *half, const InkGrid *like)
{
  Filtering filtering = { .in = half, .out = ink_grid_to_fill (job, like->width, like->height) };

  ink_job_for_each (job, like->height, enlarge_row, &filtering);
  return filtering.out;
}

typedef struct
{
  float value, weight;
} Sample;

/* Hoare's selection: the least value that has more than `wanted` of the weight at or below it. */
static float
select_by_weight (Sample *samples, gsize count, double wanted)
{
  for (guint32 round = 0; count > 1; round++)
    {
      float pivot = samples[ink_hash (round, (guint32)count) % count].value;
      gsize less = 0, more = count;
      double below = 0, level = 0;

      for (gsize i = 0; i < more;)
        {
          Sample own = samples[i];
          gsize place = own.value < pivot ? less++ : own.value > pivot ? --more : i;

          below += own.value < pivot ? own.weight : 0;
          level += own.value < pivot || own.value > pivot ? 0 : own.weight;
          samples[i] = samples[place];
          samples[place] = own;
          i += !(own.value > pivot);
        }
      if (less && below > wanted)
        count = less;
      else if (more == count || below + level > wanted)
        return pivot;
      else
        {
          wanted -= below + level;
          samples += more;
          count -= more;
        }
    }
  return samples->value;
}

float
ink_grid_quantile (InkJob *job, const InkGrid *grid, const InkGrid *weights, float share)
{
  gsize cells = ink_grid_cells (job, grid), count = MIN (cells, QUANTILE_SAMPLES);
  g_autofree Sample *samples = g_new0 (Sample, count + 1);
  double total = 0;

  for (gsize i = 0; i < count; i++)
    {
      gsize cell = (gsize)(((double)i + ink_random (0, i)) * (double)cells / (double)count);

      samples[i] = (Sample){ grid->at[cell], weights ? weights->at[cell] : 1 };
      total += samples[i].weight;
    }
  return select_by_weight (samples, count, share * total);
}
