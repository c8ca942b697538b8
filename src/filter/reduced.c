#include "reduced.h"

#include <math.h>
#include <string.h>

int
ink_reduction_for (const InkSource *source, double most_pixels)
{
  return (int)ceil (sqrt ((double)source->width * source->height / most_pixels));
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

/* Averages one row of squares. `band` is their rectangle in the plane. */
static void
average_band (const InkPlane *plane, InkRect band, int factor, float *sums, float *out)
{
  memcpy (sums, ink_plane_at (plane, band.x, band.y), sizeof (float) * band.width);
  for (int y = band.y + 1; y < ink_rect_bottom (band); y++)
    {
      const float *row = ink_plane_at (plane, band.x, y);

      for (int i = 0; i < band.width; i++)
        sums[i] += row[i];
    }
  for (int x = 0; x < band.width; x += factor, out += 4)
    {
      int count = MIN (factor, band.width - x);
      float sum = 0;

      for (int i = 0; i < count; i++)
        sum += sums[x + i];
      *out = sum / (float)(count * band.height);
    }
}

static void
reduce_block (int index, InkScratch *scratch, gpointer data)
{
  const Reduction *self = data;
  int factor = self->reduced->factor, x = index % self->columns * self->across,
      top = index / self->columns * self->down;
  InkRect block = ink_rect_intersect (
      (InkRect){ x * factor, top * factor, self->across * factor, self->down * factor },
      ink_source_rect (self->source));
  InkPixels pixels = ink_source_read (self->source, block, scratch);
  float *sums = ink_scratch_row (scratch, block.width);

  if (pixels.channels == 4)
    g_atomic_int_set (&self->reduced->is_opaque, FALSE);
  for (int y = top; y * factor < ink_rect_bottom (block); y++)
    for (int c = 0; c < 4; c++)
      average_band (
          &pixels.plane[c],
          ink_rect_intersect ((InkRect){ block.x, y * factor, block.width, factor }, block), factor,
          sums, ink_reduced_at (self->reduced, x, y) + c);
}

InkReduced *
ink_reduced_new (InkJob *job, const InkSource *source, int factor)
{
  int width = (source->width + factor - 1) / factor,
      height = (source->height + factor - 1) / factor;
  float *pixels = ink_job_new (job, float, (gsize)width *height * 4);

  if (!pixels)
    return NULL;

  InkReduced *reduced = g_new (InkReduced, 1);
  Reduction reduction = { source, reduced, MAX (384 / factor, 1), MAX (64 / factor, 1), 0 };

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
