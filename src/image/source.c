#include "source.h"

#include "kernels.h"

#include <math.h>
#include <string.h>

/* Far above any light that a file holds, and low enough that fourth powers stay finite. */
#define LARGEST_VALUE 1e6f

const float ink_luma[3] = { 0.2126f, 0.7152f, 0.0722f };

InkPixels
ink_pixels_new (InkScratch *scratch, InkRect rect, int channels)
{
  InkPixels pixels = { .channels = channels };

  for (int c = 0; c < 4; c++)
    pixels.plane[c] = ink_plane_new (scratch, rect);
  return pixels;
}

void
ink_pixels_extend (const InkPixels *pixels, InkRect known)
{
  for (int c = 0; c < 4; c++)
    ink_plane_extend (&pixels->plane[c], known);
}

static void
rows_at (const InkPixels *pixels, int x, int y, float *rows[4])
{
  for (int c = 0; c < 4; c++)
    rows[c] = ink_plane_at (&pixels->plane[c], x, y);
}

/* babl does this through a table of 64 MB, which takes longer than most of our filters. */
static const guint8 *
as_rgba (const guint8 *in, int bytes, int width, guint8 *out)
{
  if (bytes == 4)
    return in;
  if (bytes == 3)
    for (gssize i = 0; i < width; i++)
      {
        guint32 pixel;

        memcpy (&pixel, in + 3 * i, 4);
        pixel |= GUINT32_TO_BE (255);
        memcpy (out + 4 * i, &pixel, 4);
      }
  else
    for (gssize i = 0; i < width; i++)
      {
        out[4 * i] = out[4 * i + 1] = out[4 * i + 2] = in[bytes * i];
        out[4 * i + 3] = bytes == 2 ? in[2 * i + 1] : 255;
      }
  return out;
}

static gboolean
read_bytes (const InkSource *source, InkRect rect, const InkPixels *pixels, InkScratch *scratch)
{
  const InkKernels *kernels = ink_kernels ();
  gsize row_size = (gsize)rect.width * source->bytes;
  guint8 *bytes = ink_scratch_take (scratch, row_size * rect.height);
  guint8 *row = ink_scratch_take (scratch, (gsize)rect.width * 4);
  gboolean opaque = TRUE;

  source->fetch (source, rect, INK_FETCH_BYTES, bytes);
  for (int y = 0; y < rect.height; y++)
    {
      float *rows[4];

      rows_at (pixels, rect.x, rect.y + y, rows);
      opaque &=
          source->bytes >= 3
              ? kernels->unpack (bytes + y * row_size, source->bytes, rows, rect.width)
              : kernels->unpack (as_rgba (bytes + y * row_size, source->bytes, rect.width, row), 4,
                                 rows, rect.width);
    }
  return opaque;
}

static inline gboolean
is_sound (const float *rgba)
{
  return isfinite (rgba[3])
         && (rgba[3] <= 0 || (isfinite (rgba[0]) && isfinite (rgba[1]) && isfinite (rgba[2])));
}

static inline void
weigh_by_alpha (const float *rgba, float weighted[4])
{
  weighted[3] = CLAMP (rgba[3], 0.0f, 1.0f);
  for (int c = 0; c < 3; c++)
    weighted[c] =
        weighted[3] > 0 ? CLAMP (rgba[c], -LARGEST_VALUE, LARGEST_VALUE) * weighted[3] : 0;
}

static const float *
pixel_in (const float *block, InkRect rect, int x, int y)
{
  return block + ((gsize)(y - rect.y) * rect.width + (x - rect.x)) * 4;
}

static void
mean_of_sound_neighbours (const float *block, InkRect rect, int x, int y, float mean[4])
{
  InkRect around = ink_rect_intersect ((InkRect){ x - 1, y - 1, 3, 3 }, rect);
  double sum[4] = { 0 };
  int count = 0;

  for (int v = around.y; v < ink_rect_bottom (around); v++)
    for (int u = around.x; u < ink_rect_right (around); u++)
      if (is_sound (pixel_in (block, rect, u, v)))
        {
          weigh_by_alpha (pixel_in (block, rect, u, v), mean);
          for (int c = 0; c < 4; c++)
            sum[c] += mean[c];
          count++;
        }
  for (int c = 0; c < 4; c++)
    mean[c] = count ? (float)(sum[c] / count) : (float)(c == 3);
}

/* Returns whether they are all opaque and within range, so that a copy is all that they need. */
static gboolean
split_channels (const float *rgba, int count, float *restrict red, float *restrict green,
                float *restrict blue, float *restrict alpha)
{
  int is_plain = TRUE;

  for (int i = 0; i < count; i++, rgba += 4)
    {
      red[i] = rgba[0];
      green[i] = rgba[1];
      blue[i] = rgba[2];
      alpha[i] = rgba[3];
      is_plain &=
          (fabsf (red[i]) + fabsf (green[i]) + fabsf (blue[i]) < LARGEST_VALUE) & (alpha[i] == 1);
    }
  return is_plain;
}

static gboolean
read_floats (const InkSource *source, InkRect rect, const InkPixels *pixels, InkScratch *scratch)
{
  InkRect fetched = ink_rect_intersect (ink_rect_grow (rect, 1, 1), ink_source_rect (source));
  float *block = ink_scratch_take (scratch, sizeof (float) * 4 * fetched.width * fetched.height);
  gboolean opaque = TRUE;

  source->fetch (source, fetched, INK_FETCH_FLOATS, block);
  for (int y = rect.y; y < ink_rect_bottom (rect); y++)
    {
      const float *rgba = pixel_in (block, fetched, rect.x, y);
      float *rows[4];

      rows_at (pixels, rect.x, y, rows);
      if (split_channels (rgba, rect.width, rows[0], rows[1], rows[2], rows[3]))
        continue;
      for (int i = 0; i < rect.width; i++, rgba += 4)
        {
          float weighted[4];

          if (G_LIKELY (is_sound (rgba)))
            weigh_by_alpha (rgba, weighted);
          else
            mean_of_sound_neighbours (block, fetched, rect.x + i, y, weighted);
          for (int c = 0; c < 4; c++)
            rows[c][i] = weighted[c];
          opaque &= weighted[3] == 1;
        }
    }
  return opaque;
}

InkPixels
ink_source_read (const InkSource *source, InkRect rect, InkScratch *scratch)
{
  InkRect inside = ink_rect_intersect (rect, ink_source_rect (source));
  InkPixels pixels = ink_pixels_new (scratch, rect, 4);

  if ((source->bytes ? read_bytes : read_floats) (source, inside, &pixels, scratch))
    pixels.channels = 3;
  ink_pixels_extend (&pixels, inside);
  return pixels;
}

void
ink_source_copy (const InkSource *source, InkRect rect, InkScratch *scratch, float *out,
                 gssize stride)
{
  if (!source->bytes)
    {
      InkPixels pixels = ink_source_read (source, rect, scratch);

      for (int y = 0; y < rect.height; y++)
        ink_pixels_write (&pixels, (InkRect){ rect.x, rect.y + y, rect.width, 1 },
                          out + y * stride);
      return;
    }

  gsize row_size = (gsize)rect.width * source->bytes;
  guint8 *bytes = ink_scratch_take (scratch, row_size * rect.height);
  guint8 *row = ink_scratch_take (scratch, (gsize)rect.width * 4);

  source->fetch (source, rect, INK_FETCH_BYTES, bytes);
  for (int y = 0; y < rect.height; y++)
    ink_kernels ()->widen (as_rgba (bytes + y * row_size, source->bytes, rect.width, row),
                           out + y * stride, rect.width);
}

InkData
ink_source_read_data (const InkSource *source, InkRect rect, InkScratch *scratch)
{
  gsize count = (gsize)source->data_channels * rect.width * rect.height;
  float *values = ink_scratch_take (scratch, sizeof (float) * count);

  if (source->bytes)
    {
      /* babl would first try out its tables, for half a second and 370 MB. */
      guint8 *restrict bytes = ink_scratch_take (scratch, count);

      source->fetch (source, rect, INK_FETCH_BYTES, bytes);
      for (gsize i = 0; i < count; i++)
        values[i] = bytes[i] / 255.0f;
    }
  else
    source->fetch (source, rect, INK_FETCH_DATA, values);
  return (InkData){ values, rect, source->data_channels };
}

void
ink_pixels_mix_each (const InkPixels *pixels, const float (*weights)[3], int count, InkPlane *mixed,
                     InkScratch *scratch)
{
  const InkKernels *kernels = ink_kernels ();
  InkRect rect = pixels->plane[0].rect;

  for (int i = 0; i < count; i++)
    mixed[i] = ink_plane_new (scratch, rect);
  for (int y = rect.y; y < ink_rect_bottom (rect); y++)
    {
      float *rows[4];

      rows_at (pixels, rect.x, y, rows);
      for (int i = 0; i < count; i++)
        kernels->mix ((const float *const *)rows, weights[i], ink_plane_at (&mixed[i], rect.x, y),
                      rect.width);
    }
}

InkPlane
ink_pixels_mix (const InkPixels *pixels, const float weight[3], InkScratch *scratch)
{
  InkPlane mixed;

  ink_pixels_mix_each (pixels, (const float (*)[3])weight, 1, &mixed, scratch);
  return mixed;
}

void
ink_pixels_write (const InkPixels *pixels, InkRect rect, float *out)
{
  for (int y = rect.y; y < ink_rect_bottom (rect); y++, out += (gsize)rect.width * 4)
    {
      float *rows[4];

      rows_at (pixels, rect.x, y, rows);
      for (gssize i = 0; i < rect.width; i++)
        for (int c = 0; c < 4; c++)
          out[4 * i + c] = rows[c][i];
      for (gssize i = 0; pixels->channels == 4 && i < rect.width; i++)
        for (int c = 0; c < 3; c++)
          out[4 * i + c] = rows[3][i] > 0 ? rows[c][i] / rows[3][i] : 0;
    }
}
