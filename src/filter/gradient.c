/* Edges the shader way: the length of fwidth() over R, G, B and A. */
#include "gradient.h"

#include "bilateral-blur.h"
#include "kernels.h"

static int
halo (gconstpointer params)
{
  return 1 + ink_denoised_halo (((const InkGradientParams *)params)->denoise);
}

/* Gives each pixel the value of its 2×2 block's left (0) or right (1) column. */
static const float *
block_column (const InkPlane *plane, InkRect row, int y, int column, float *out)
{
  for (int i = 0; i < row.width; i++)
    out[i] = *ink_plane_at (plane, ((row.x + i) & ~1) + column, y);
  return out;
}

static void
add_channel (InkDerivativeKind kind, const InkPlane *plane, InkRect row, float *spare[3],
             float *sum)
{
  const InkKernels *kernels = ink_kernels ();
  const float *here = ink_plane_at (plane, row.x, row.y);
  int top = row.y & ~1;

  if (kind == INK_DERIVATIVE_FORWARD)
    kernels->add_fwidth (here, here + 1, here, here + plane->stride, sum, row.width);
  else if (kind == INK_DERIVATIVE_QUAD_FINE)
    kernels->add_fwidth (block_column (plane, row, row.y, 0, spare[0]),
                         block_column (plane, row, row.y, 1, spare[1]),
                         ink_plane_at (plane, row.x, top), ink_plane_at (plane, row.x, top + 1),
                         sum, row.width);
  else
    {
      const float *corner = block_column (plane, row, top, 0, spare[0]);

      kernels->add_fwidth (corner, block_column (plane, row, top, 1, spare[1]), corner,
                           block_column (plane, row, top + 1, 0, spare[2]), sum, row.width);
    }
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkGradientParams *params = run->params;
  InkPixels pixels = ink_denoised_read (params->denoise, run->job, run->input,
                                        ink_rect_grow (tile, 1, 1), scratch);
  InkPlane edge = ink_plane_new_filled (scratch, tile, 0);
  float *spare[3];

  for (int i = 0; i < 3; i++)
    spare[i] = ink_scratch_row (scratch, tile.width);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      float *row = ink_plane_at (&edge, tile.x, y);

      for (int c = 0; c < pixels.channels; c++)
        add_channel (params->derivative, &pixels.plane[c], (InkRect){ tile.x, y, tile.width, 1 },
                     spare, row);
      ink_kernels ()->root (row, params->gain, tile.width);
    }
  ink_response_apply (&params->response, &edge);
  ink_style_paint (&params->style, run, &edge, NULL, scratch, out);
}

const InkFilter ink_gradient = {
  .params_size = sizeof (InkGradientParams),
  .halo = halo,
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = ink_style_is_grey,
  .draw = draw,
};
