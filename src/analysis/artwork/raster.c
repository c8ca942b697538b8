#include "raster.h"

#include "reduced.h"

#include <string.h>

#define STRIP_ROWS 32
#define STRIP_COLUMNS 2048
/* An edge ends where a step is less than this share of its steepest, or after so many. */
#define LEVEL 0.15f
#define WIDEST_EDGE 6

typedef struct
{
  const InkSource *source;
  InkRaster *raster;
  /* For each strip, the highest alpha. */
  guint8 *opacity;
} Reading;

static InkPacked
pack (InkColor rgba)
{
  InkPacked pixel = 0;

  for (int c = 0; c < 4; c++)
    pixel |= (InkPacked)(CLAMP (rgba[c], 0.0f, 255.0f) + 0.5f) << 8 * c;
  return pixel;
}

static void
pack_bytes (const guint8 *in, int bytes, int count, InkPacked *out)
{
  if (bytes == 3)
    for (gssize i = 0; i < count; i++)
      {
        memcpy (out + i, in + 3 * i, 4);
        out[i] = GUINT32_FROM_LE (out[i]) | 255u << 24;
      }
  else
    for (gssize i = 0; i < count; i++, in += bytes)
      {
        InkPacked alpha = bytes % 2 ? 255 : in[bytes - 1];

        out[i] = (bytes < 3 ? in[0] * 0x010101 : in[0] | in[1] << 8 | in[2] << 16) | 255u << 24;
        if (alpha < 255)
          out[i] = alpha ? pack (ink_unpack (out[i]) * ((float)alpha / 255)) : 0;
      }
}

static void
read_part (const Reading *self, InkRect part, InkScratch *scratch)
{
  const InkSource *source = self->source;
  InkPacked *out = self->raster->at + (gsize)part.y * source->width + part.x;

  if (source->bytes)
    {
      gsize stride = (gsize)part.width * source->bytes;
      guint8 *bytes = ink_scratch_take (scratch, stride * part.height);

      source->fetch (source, part, INK_FETCH_BYTES, bytes);
      for (int y = 0; y < part.height; y++, out += source->width)
        pack_bytes (bytes + y * stride, source->bytes, part.width, out);
      return;
    }

  InkPixels pixels = ink_source_read (source, part, scratch);
  for (int y = part.y; y < ink_rect_bottom (part); y++, out += source->width)
    for (int x = 0; x < part.width; x++)
      {
        InkColor rgba;

        for (int c = 0; c < 4; c++)
          rgba[c] = ink_plane_at (&pixels.plane[c], part.x, y)[x];
        out[x] = pack (rgba * 255);
      }
}

static void
read_strip (int index, InkScratch *scratch, gpointer data)
{
  const Reading *self = data;
  InkRect whole = ink_source_rect (self->source),
          strip = ink_rect_intersect (whole,
                                      (InkRect){ 0, index * STRIP_ROWS, whole.width, STRIP_ROWS });
  const InkPacked *at = self->raster->at + (gsize)strip.y * whole.width,
                  *end = at + (gsize)strip.height * whole.width;

  for (int x = 0; x < whole.width; x += STRIP_COLUMNS, ink_scratch_reset (scratch))
    read_part (self, ink_rect_intersect (strip, (InkRect){ x, 0, STRIP_COLUMNS, whole.height }),
               scratch);
  for (; at < end && self->opacity[index] < 255; at++)
    self->opacity[index] = MAX (self->opacity[index], *at >> 24);
}

InkRaster
ink_raster_read (InkJob *job, const InkSource *source, double max_pixels)
{
  int factor = ink_reduction_for (source, max_pixels), opacity = 1;
  /* The copy on the way is of floats, and so four times as large for its pixels. */
  g_autoptr (InkReduced) reduced =
      factor > 1
          ? ink_reduced_new (job, source, factor = ink_reduction_for (source, max_pixels / 2))
          : NULL;

  source = reduced ? &reduced->source : source;

  int strips = (source->height + STRIP_ROWS - 1) / STRIP_ROWS;
  gsize count = (gsize)source->width * source->height;
  InkRaster raster = { ink_job_new (job, InkPacked, count), source->width, source->height, factor };
  g_autofree guint8 *opacities = ink_job_new (job, guint8, strips);

  if (!ink_job_for_each (job, strips, read_strip, &(Reading){ source, &raster, opacities }))
    return raster;
  for (int i = 0; i < strips; i++)
    opacity = MAX (opacity, opacities[i]);
  for (gsize i = 0; opacity < 255 && i < count; i++)
    raster.at[i] = pack (ink_unpack (raster.at[i]) * (255 / (float)opacity));
  return raster;
}

typedef struct
{
  const InkRaster *large;
  InkRaster small;
  int factor;
} Shrinking;

static void
shrink_row (int y, InkScratch *scratch, gpointer data)
{
  const Shrinking *self = data;
  int factor = self->factor;

  for (int x = 0; x < self->small.width; x++)
    {
      InkColor sum = { 0 };

      for (int v = y * factor; v < (y + 1) * factor; v++)
        for (int u = x * factor; u < (x + 1) * factor; u++)
          sum += ink_unpack (ink_raster_at (self->large, u, v));
      self->small.at[(gsize)y * self->small.width + x] = pack (sum / (float)(factor * factor));
    }
}

void
ink_raster_shrink (InkJob *job, InkRaster *raster, int factor)
{
  if (factor < 2)
    return;

  InkRaster small = { NULL, (raster->width + factor - 1) / factor,
                      (raster->height + factor - 1) / factor, raster->factor * factor };
  small.at = ink_job_new (job, InkPacked, (gsize)small.width * small.height);
  ink_job_for_each (job, small.height, shrink_row, &(Shrinking){ raster, small, factor });
  g_free (raster->at);
  *raster = small;
}

/* Goes on while the colour keeps changing that way. */
static InkColor
follow (const InkRaster *raster, int x, int y, int dx, int dy, InkColor change, int *steps)
{
  InkColor at = ink_raster_color (raster, x, y);
  float steepest = ink_color_squared (change);

  for (int k = 1; k <= WIDEST_EDGE; k++)
    {
      InkColor next = ink_raster_color (raster, x + k * dx, y + k * dy);
      float step = ink_color_dot (next - at, change);

      if (step <= (k > 1 ? LEVEL * steepest : 0))
        break;
      steepest = MAX (steepest, step);
      at = next;
      *steps = k;
    }
  return at;
}

InkCrossSection
ink_raster_cross (const InkRaster *raster, int x, int y)
{
  static const int ways[8][2] = { { 1, 0 }, { -1, 0 },  { 0, 1 },  { 0, -1 },
                                  { 1, 1 }, { -1, -1 }, { 1, -1 }, { -1, 1 } };
  InkCrossSection section = { .own = ink_raster_color (raster, x, y) };
  InkColor change = { 0 };
  float most = 0;

  for (int k = 0; k < 8; k++)
    {
      InkColor step = ink_raster_color (raster, x + ways[k][0], y + ways[k][1]) - section.own;
      float slope = ink_color_squared (step) * (k < 4 ? 1 : 0.4f);

      if (slope > most)
        {
          most = slope;
          change = step;
          section.dx = ways[k][0];
          section.dy = ways[k][1];
        }
    }
  section.slope = sqrtf (ink_color_squared (change));
  for (int side = 0; side < 2; side++)
    section.ends[side] =
        follow (raster, x, y, side ? -section.dx : section.dx, side ? -section.dy : section.dy,
                side ? -change : change, &section.steps[side]);
  return section;
}
