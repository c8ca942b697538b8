#include "ridges.h"

#include "blur.h"

#include <string.h>

guint16
ink_strength_encode (float strength)
{
  guint32 bits;

  memcpy (&bits, &strength, sizeof bits);
  return bits >> INK_STRENGTH_SHIFT;
}

float
ink_strength_decode (guint16 code)
{
  guint32 bits = (guint32)code << INK_STRENGTH_SHIFT;
  float strength;

  memcpy (&strength, &bits, sizeof strength);
  return strength;
}

InkRidges *
ink_ridges_new (InkJob *job, int width, int height)
{
  InkRidges *ridges = g_new (InkRidges, 1);
  gsize size = ink_framed_size (width, height);

  *ridges = (InkRidges){ width, height, width + 2, ink_job_new (job, guint16, size),
                         ink_job_new (job, guint8, size) };
  if (!ridges->strength || !ridges->offset)
    g_clear_pointer (&ridges, ink_ridges_free);
  return ridges;
}

void
ink_ridges_free (gpointer data)
{
  InkRidges *ridges = data;

  g_free (ridges->strength);
  g_free (ridges->offset);
  g_free (ridges);
}

void
ink_ridges_store (InkRidges *ridges, const InkTensor *tensor, InkRect tile, InkScratch *scratch)
{
  /* The kernel writes past its row, where another thread's tile lies. */
  guint16 *strength = ink_scratch_take (scratch, sizeof (guint16) * tile.width);
  guint8 *offset = ink_scratch_take (scratch, tile.width);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      InkTensorRow row = ink_tensor_row (tensor, tile.x, y);
      gssize index = ink_framed_index (ridges->stride, tile.x, y);

      ink_kernels ()->ridge (&row, tensor->magnitude.stride, strength, offset, tile.width);
      memcpy (ridges->strength + index, strength, sizeof (guint16) * tile.width);
      memcpy (ridges->offset + index, offset, tile.width);
    }
}

typedef struct
{
  const InkSource *source;
  InkBlur blur;
  InkRidges *ridges;
} Search;

static void
search_tile (InkRect tile, InkScratch *scratch, gpointer data)
{
  const Search *search = data;
  int halo = search->blur.radius + 2;
  InkPixels pixels = ink_source_read (search->source, ink_rect_grow (tile, halo, halo), scratch);
  InkPixels opponent = ink_opponent_colors (&pixels, scratch);
  InkPixels smooth =
      ink_blur_pixels (&search->blur, &opponent, ink_rect_grow (tile, 2, 2), scratch);
  InkTensor tensor = ink_step_heights (&search->blur, &smooth, ink_rect_grow (tile, 1, 1), scratch);

  ink_ridges_store (search->ridges, &tensor, tile, scratch);
}

InkRidges *
ink_ridges_find (InkJob *job, const InkSource *source, float sigma)
{
  Search search = { source, ink_blur_new (sigma),
                    ink_ridges_new (job, source->width, source->height) };

  ink_job_for_tiles (job, ink_source_rect (source), search.blur.radius + 2, search_tile, &search);
  return search.ridges;
}
