#include "bilateral.h"

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  InkBilateralParams params = *(const InkBilateralParams *)run->params;

  params.may_fuse = TRUE;

  InkPixels smooth = ink_bilateral_read (&params, run->job, run->input, tile, scratch);

  ink_pixels_write (&smooth, tile, out);
}

const InkFilter ink_bilateral = {
  .params_size = sizeof (InkBilateralParams),
  .halo = ink_bilateral_halo,
  .draw = draw,
};
