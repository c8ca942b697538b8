#include "reduced.h"

#include <math.h>
#include <string.h>

int
ink_reduction_for (const InkSource *source, double max_pixels)
{
  return (int)ceil (sqrt ((double)source->width * source->height / max_pixels));
}

static void
fetch (const InkSource *source, InkRect rect, InkFetch as, gpointer pixels)
{
  float *out = pixels;

  for (int y = rect.y; y < ink_rect_bottom (rect); y++)
    {
      const float *in = ink_reduced_at ((const InkReduced *)source, rect.x, y);

      for (int i = 0; i < rect.width; i++, in += 4, out += 4)
        for (int c = 0; c < 4; c++)
          out[c] = c < 3 && in[3] > 0 && in[3] != 1 ? in[c] / in[3] : in[c];
    }
}

typedef struct
{
  const InkSource *source;
  InkReduced *reduced;
  int across, down, columns;
  gboolean by_lines;
} Reduction;

/* The pixels that a reduced one covers along one axis, and how much of the outer two. */
typedef struct
{
  int first, last;
  float of_first, of_last, total;
} Cover;

static Cover
cover_of (int index, double factor, int size)
{
  double from = index * factor, to = MIN ((index + 1) * factor, size);
  int first = (int)from, last = MAX ((int)ceil (to) - 1, first);

  return (Cover){ first, last, (float)(MIN (first + 1, to) - from),
                  first == last ? 0 : (float)(to - last), (float)(to - from) };
}

static void
average_band (const InkPlane *plane, Cover rows, const Cover *columns, int count, float *sums,
              float *out)
{
  int left = plane->rect.x, width = plane->rect.width;

  memset (sums, 0, sizeof (float) * width);
  for (int y = rows.first; y <= rows.last; y++)
    {
      const float *row = ink_plane_at (plane, left, y);
      float share = y == rows.first ? rows.of_first : y == rows.last ? rows.of_last : 1;

      for (int i = 0; i < width; i++)
        sums[i] += share * row[i];
    }
  for (int i = 0; i < count; i++, out += 4)
    {
      Cover own = columns[i];
      float sum = own.of_first * sums[own.first - left] + own.of_last * sums[own.last - left];

      for (int x = own.first + 1; x < own.last; x++)
        sum += sums[x - left];
      *out = sum / (own.total * rows.total);
    }
}

static void
reduce_block (int index, InkScratch *scratch, gpointer data)
{
  const Reduction *self = data;
  InkReduced *reduced = self->reduced;
  InkRect block =
      ink_rect_intersect ((InkRect){ index % self->columns * self->across,
                                     index / self->columns * self->down, self->across, self->down },
                          ink_source_rect (&reduced->source));
  Cover *columns = ink_scratch_take (scratch, sizeof (Cover) * block.width);
  int top = cover_of (block.y, reduced->factor, self->source->height).first;
  int bottom =
      cover_of (ink_rect_bottom (block) - 1, reduced->factor, self->source->height).last + 1;

  for (int i = 0; i < block.width; i++)
    columns[i] = cover_of (block.x + i, reduced->factor, self->source->width);

  InkRect read = { columns[0].first, top, columns[block.width - 1].last + 1 - columns[0].first,
                   bottom - top };
  InkPixels pixels = ink_source_read (self->source, read, scratch);
  float *sums = ink_scratch_row (scratch, read.width);

  if (pixels.channels == 4)
    g_atomic_int_set (&reduced->is_opaque, FALSE);
  for (int y = block.y; y < ink_rect_bottom (block); y++)
    {
      float *out = ink_reduced_at (reduced, block.x, y);

      for (int c = 0; c < pixels.channels; c++)
        average_band (&pixels.plane[c], cover_of (y, reduced->factor, self->source->height),
                      columns, block.width, sums, out + c);
      for (int i = 0; pixels.channels == 3 && i < block.width; i++)
        out[4 * i + 3] = 1;
    }
}

InkReduced *
ink_reduced_new_empty (InkJob *job, const InkSource *source, double factor)
{
  /* Not a sliver of a pixel more for an error of rounding. */
  int width = (int)ceil (source->width / factor - 1e-3),
      height = (int)ceil (source->height / factor - 1e-3);
  float *pixels = ink_job_new (job, float, (gsize)width *height * 4);

  if (!pixels)
    return NULL;

  InkReduced copy = { { .width = width, .height = height, .fetch = fetch }, factor, pixels, TRUE };
  return g_memdup2 (&copy, sizeof copy);
}

InkReduced *
ink_reduced_new (InkJob *job, const InkSource *source, double factor)
{
  InkReduced *reduced = ink_reduced_new_empty (job, source, factor);

  if (!reduced)
    return NULL;

  Reduction reduction = {
    source, reduced, MAX ((int)(384 / factor), 1), MAX ((int)(64 / factor), 1), 0, FALSE
  };
  reduction.columns = (reduced->source.width + reduction.across - 1) / reduction.across;
  if (!ink_job_for_each (
          job, reduction.columns * ((reduced->source.height + reduction.down - 1) / reduction.down),
          reduce_block, &reduction))
    g_clear_pointer (&reduced, ink_reduced_free);
  return reduced;
}

/* The weights for the four pixels from the one that is returned. The cubic is Catmull and Rom's. */
static int
find_taps (const Reduction *self, int index, InkColor *weights)
{
  double place = (index + 0.5) * self->reduced->factor - 0.5;
  float t = (float)(place - floor (place)), s = 1 - t;

  *weights = (InkColor){ -0.5f * t * s * s, 1 + t * t * (1.5f * t - 2.5f),
                         1 + s * s * (1.5f * s - 2.5f), -0.5f * s * t * t };
  if (self->by_lines)
    *weights = (InkColor){ 0, s, t, 0 };
  return (int)floor (place) - 1;
}

static void
enlarge_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Reduction *self = data;
  double factor = self->reduced->factor;
  InkColor across, down;
  int left = find_taps (self, tile.x, &across), top = find_taps (self, tile.y, &down);
  InkRect read = { left, top, (int)(tile.width * factor) + 6, (int)(tile.height * factor) + 6 };
  InkPixels pixels = ink_source_read (self->source, read, scratch);
  InkColor *row = ink_scratch_take (scratch, sizeof (InkColor) * read.width);

  if (pixels.channels == 4)
    g_atomic_int_set (&self->reduced->is_opaque, FALSE);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      top = find_taps (self, y, &down);
      for (int c = 0; c < 4; c++)
        {
          const float *in = ink_plane_at (&pixels.plane[c], left, top);
          gssize step = pixels.plane[c].stride;

          for (int i = 0; i < read.width; i++)
            row[i][c] = down[0] * in[i] + down[1] * in[i + step] + down[2] * in[i + 2 * step]
                        + down[3] * in[i + 3 * step];
        }
      for (int x = tile.x; x < ink_rect_right (tile); x++)
        {
          const InkColor *in = row + find_taps (self, x, &across) - left;
          InkColor sum =
              across[0] * in[0] + across[1] * in[1] + across[2] * in[2] + across[3] * in[3];

          sum[3] = pixels.channels == 3 ? 1 : CLAMP (sum[3], 0.0f, 1.0f);
          memcpy (ink_reduced_at (self->reduced, x, y), &sum, sizeof sum);
        }
    }
}

InkReduced *
ink_enlarged_new (InkJob *job, const InkSource *source, double factor, gboolean by_lines)
{
  InkReduced *copy = ink_reduced_new_empty (job, source, factor);

  if (copy
      && !ink_job_for_tiles (
          job, ink_source_rect (&copy->source), 0, enlarge_tile,
          &(Reduction){ .source = source, .reduced = copy, .by_lines = by_lines }))
    g_clear_pointer (&copy, ink_reduced_free);
  return copy;
}

void
ink_reduced_free (gpointer reduced)
{
  g_free (((InkReduced *)reduced)->pixels);
  g_free (reduced);
}

void
ink_reduced_sample_row (const InkReduced *reduced, int x, int y, int count, InkColor *out)
{
  int last_column = reduced->source.width - 1, last_row = reduced->source.height - 1, column = -1;
  float per_pixel = (float)(1 / reduced->factor),
        down = CLAMP (((float)y + 0.5f) * per_pixel - 0.5f, 0.0f, (float)last_row);
  const InkColor *upper = (const InkColor *)ink_reduced_at (reduced, 0, (int)down),
                 *lower =
                     (const InkColor *)ink_reduced_at (reduced, 0, MIN ((int)down + 1, last_row));
  InkColor left = { 0 }, rise = { 0 };

  down -= floorf (down);
  for (int i = 0; i < count; i++)
    {
      float across = CLAMP (((float)(x + i) + 0.5f) * per_pixel - 0.5f, 0.0f, (float)last_column);

      if ((int)across != column)
        {
          int next = MIN ((column = (int)across) + 1, last_column);

          left = upper[column] + (lower[column] - upper[column]) * down;
          rise = upper[next] + (lower[next] - upper[next]) * down - left;
        }
      out[i] = left + rise * (across - (float)column);
    }
}

InkReduced *
ink_reduced_to (InkJob *job, const InkSource *source, double pixels)
{
  return ink_reduced_new (job, source,
                          MAX (sqrt ((double)source->width * source->height / pixels), 1));
}
