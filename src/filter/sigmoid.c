/* An S-shaped curve on each colour channel. */
#include "sigmoid.h"

#include "kernels.h"

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkSigmoidParams *params = run->params;
  InkPixels pixels = ink_source_read (run->input, tile, scratch);
  float *row = ink_scratch_row (scratch, tile.width * 4);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      const float *alpha = ink_plane_at (&pixels.plane[3], tile.x, y);

      ink_pixels_write (&pixels, (InkRect){ tile.x, y, tile.width, 1 }, row);
      ink_kernels ()->sigmoid (row, params->midpoint, params->steepness, tile.width * 4);
      for (gssize i = 0; i < tile.width; i++, out += 4)
        for (int c = 0; c < 4; c++)
          out[c] = c < 3 ? row[4 * i + c] : alpha[i];
    }
}

const InkFilter ink_sigmoid = { .params_size = sizeof (InkSigmoidParams), .draw = draw };
