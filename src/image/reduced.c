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
          out[c] = c < 3 && in[3] > 0 ? in[c] / in[3] : in[c];
    }
}

typedef struct
{
  const InkSource *source;
  InkReduced *reduced;
  int across, down, columns;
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
ink_reduced_new (InkJob *job, const InkSource *source, double factor)
{
  /* Not a sliver of a pixel more for an error of rounding. */
  int width = (int)ceil (source->width / factor - 1e-3),
      height = (int)ceil (source->height / factor - 1e-3);
  float *pixels = ink_job_new (job, float, (gsize)width *height * 4);

  if (!pixels)
    return NULL;

  InkReduced *reduced = g_new (InkReduced, 1);
  Reduction reduction = { source, reduced, MAX ((int)(384 / factor), 1),
                          MAX ((int)(64 / factor), 1), 0 };

  *reduced =
      (InkReduced){ { .width = width, .height = height, .fetch = fetch }, factor, pixels, TRUE };
  reduction.columns = (width + reduction.across - 1) / reduction.across;
  if (!ink_job_for_each (job, reduction.columns * ((height + reduction.down - 1) / reduction.down),
                         reduce_block, &reduction))
    g_clear_pointer (&reduced, ink_reduced_free);
  return reduced;
}

void
ink_reduced_free (gpointer reduced)
{
  g_free (((InkReduced *)reduced)->pixels);
  g_free (reduced);
}
