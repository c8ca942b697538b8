/* Each side adds the area to its right, row by row. A running sum along a row is the coverage. */
#include "shapes.h"

#include "bins.h"
#include "nearest.h"

#include <string.h>

#define BAND_HEIGHT 8
#define FLATNESS 0.03f

typedef struct
{
  InkSegments sides;
  InkBins bands;
  guint8 *coverage;
  int width, height;
} Filler;

static InkRect
rows_of (int index, gconstpointer data)
{
  InkSegment side = ((const Filler *)data)->sides.at[index];
  int top = (int)floorf (MIN (side.from.y, side.to.y));

  return (InkRect){ 0, top, 1, (int)ceilf (MAX (side.from.y, side.to.y)) - top };
}

/* A piece within one row, that falls by `drop` between x = left and right. */
static void
add_piece (float *changes, float left, float right, float drop)
{
  for (int x = (int)left; x <= (int)right; x++)
    {
      float from = MAX (left, (float)x), to = MIN (right, (float)x + 1),
            beyond = (from + to) / 2 - (float)x,
            part = right > left ? drop * (to - from) / (right - left) : drop;

      changes[x] += part * (1 - beyond);
      changes[x + 1] += part * beyond;
    }
}

static void
add_side (InkSegment side, float y, float width, float *changes)
{
  float from = CLAMP (side.from.y, y, y + 1), to = CLAMP (side.to.y, y, y + 1);

  if (from == to)
    return;

  float slope = (side.to.x - side.from.x) / (side.to.y - side.from.y),
        one = side.from.x + (from - side.from.y) * slope,
        other = side.from.x + (to - side.from.y) * slope;
  one = CLAMP (one, 0.0f, width);
  other = CLAMP (other, 0.0f, width);
  add_piece (changes, MIN (one, other), MAX (one, other), from - to);
}

static void
fill_band (int band, InkScratch *scratch, gpointer data)
{
  const Filler *self = data;
  float *changes = ink_scratch_row (scratch, self->width + 2);

  for (int y = band * BAND_HEIGHT; y < MIN ((band + 1) * BAND_HEIGHT, self->height); y++)
    {
      guint8 *out = self->coverage + (gsize)y * self->width, level = 0;
      float sum = 0;

      memset (changes, 0, sizeof (float) * (self->width + 2));
      for (gsize i = self->bands.start[band]; i < self->bands.start[band + 1]; i++)
        add_side (self->sides.at[self->bands.shapes[i]], (float)y, (float)self->width, changes);
      for (int x = 0; x < self->width; x++)
        {
          if (changes[x] != 0)
            {
              sum += changes[x];
              level = (guint8)(255 * CLAMP (sum, 0.0f, 1.0f) + 0.5f);
            }
          out[x] = level;
        }
    }
}

InkCoverage
ink_shapes_cover (InkJob *job, const InkCurves *loops, int width, int height)
{
  g_auto (InkPolylines) flat = ink_curves_flatten (job, loops, FLATNESS);
  Filler filler = { .sides = ink_segments_of (job, &flat),
                    .coverage = ink_job_new (job, guint8, (gsize)width * height),
                    .width = width,
                    .height = height };

  filler.bands = ink_bins_new (job, (InkRect){ 0, 0, 1, height }, BAND_HEIGHT,
                               (int)filler.sides.count, rows_of, &filler);
  ink_job_for_each (job, (height + BAND_HEIGHT - 1) / BAND_HEIGHT, fill_band, &filler);
  ink_bins_clear (&filler.bands);
  g_free (filler.sides.at);
  return (InkCoverage){ filler.coverage, width };
}

InkPlane
ink_coverage_read (const InkCoverage *coverage, InkRect tile, InkScratch *scratch)
{
  InkPlane plane = ink_plane_new (scratch, tile);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      const guint8 *restrict in = coverage->at + (gsize)y * coverage->width + tile.x;
      float *out = ink_plane_at (&plane, tile.x, y);

      for (int i = 0; i < tile.width; i++)
        out[i] = (float)in[i] / 255;
    }
  return plane;
}
