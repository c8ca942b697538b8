/* Flat bands of colour that follow shapes. */
#include "toon.h"

#include "bands.h"
#include "bilateral-blur.h"

/* A wide pass flattens texture; narrower ones take out the grain that its few taps leave. */
#define PASSES 3
#define TAPS 7

static InkBilateralParams
pass_of (const InkToonParams *params, int pass)
{
  static const float tolerances[PASSES] = { 0.13f, 0.11f, 0.1f };
  int radius = pass == PASSES - 1 ? MIN (params->smoothing, 2) : params->smoothing >> pass;

  return (InkBilateralParams){ radius, (float)radius, tolerances[pass], FALSE };
}

/* How far down the passes from `first` on reach; across it is twice that. */
static int
reach_from (const InkToonParams *params, int first)
{
  int reach = 1;

  for (int pass = first; pass < PASSES; pass++)
    reach += pass_of (params, pass).radius;
  return reach;
}

static int
halo (gconstpointer params)
{
  return 2 * reach_from (params, 0);
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkToonParams *params = run->params;
  InkPixels pixels = ink_source_read (
      run->input, ink_rect_grow (tile, halo (params), reach_from (params, 0)), scratch);

  for (int pass = 0; pass < PASSES; pass++)
    {
      InkBilateralParams smoothing = pass_of (params, pass);
      int reach = reach_from (params, pass + 1);

      pixels = ink_bilateral_apply (&smoothing, TAPS, run->job, run->input, &pixels,
                                    ink_rect_grow (tile, 2 * reach, reach), scratch);
    }
  pixels = ink_bands_apply (&pixels, params->levels, params->softness, tile, scratch);
  ink_pixels_write (&pixels, tile, out);
}

const InkFilter ink_toon = { .params_size = sizeof (InkToonParams), .halo = halo, .draw = draw };
