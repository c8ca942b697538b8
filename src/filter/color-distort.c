/* Colour that strays over its lines. */
#include "color-distort.h"

#include "bands.h"
#include "blur.h"
#include "exposure.h"
#include "kernels.h"
#include "noise.h"

#include <math.h>
#include <string.h>

#define BAND_SOFTNESS 0.3f
/* The share of the displacement that is a finer tremble. */
#define TREMBLE 0.22f
#define FIELD_STEP 4
/* In pixels, at any scale: it bounds the memory of a tile. */
#define FARTHEST 256.0f

/* A Gaussian loses the detail that reducing and enlarging would, and leaves no blocks. */
static InkBlur
reduction_of (const InkColorDistortParams *params)
{
  return ink_blur_new (0.4f * (params->reduction - 1));
}

static int
reach_of (const InkColorDistortParams *params)
{
  return (int)params->stray_distance + 2;
}

static InkColorDistortParams
bounded (gconstpointer given)
{
  InkColorDistortParams params = *(const InkColorDistortParams *)given;

  params.stray_distance = MIN (params.stray_distance, FARTHEST);
  return params;
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  ink_need_lift (needs, ((const InkColorDistortParams *)run->params)->lift);
}

static int
halo (gconstpointer given)
{
  InkColorDistortParams params = bounded (given);

  return reach_of (&params) + 1 + reduction_of (&params).radius;
}

/* Where each pixel of a row samples: the whole pixels from itself, and the rest. Counted from the
 * pixel, so that rounding does not depend on the tile. */
typedef struct
{
  int *index;
  float *u, *v;
} Places;

static void
split_places (float *restrict u, float *restrict v, int *restrict index, int stride, int n)
{
  for (int i = 0; i < n; i++)
    {
      int left = (int)(u[i] + 1024) - 1024, top = (int)(v[i] + 1024) - 1024;

      index[i] = i + top * stride + left;
      u[i] -= (float)left;
      v[i] -= (float)top;
    }
}

static inline InkColor
sample (const InkColor *row, gssize stride, Places places, int i)
{
  const InkColor *upper = row + places.index[i], *lower = upper + stride;
  InkColor above = upper[0] + (upper[1] - upper[0]) * places.u[i],
           below = lower[0] + (lower[1] - lower[0]) * places.u[i];

  return above + (below - above) * places.v[i];
}

static inline float
max_of (InkColor color)
{
  return MAX (MAX (color[0], color[1]), color[2]);
}

static inline float
min_of (InkColor color)
{
  return MIN (MIN (color[0], color[1]), color[2]);
}

/* All three are weighted by alpha; the result is not. */
static inline InkColor
stray (InkColor centre, InkColor one, InkColor other, float threshold)
{
  InkColor apart = (one - other) * (one - other);
  float squared = apart[0] + apart[1] + apart[2];

  centre *= 1 / MAX (centre[3], 1e-6f);
  if (squared <= threshold * threshold)
    return centre;

  /* A grey has no hue to keep, and takes that of the colour that strays onto it. */
  InkColor hue = centre + (one + other) * 0.02f;
  InkColor max = { max_of (one), max_of (other), max_of (hue), 0 },
           range = max - (InkColor){ min_of (one), min_of (other), min_of (hue), 0 };
  /* One division gives both saturations, and the reciprocals of the hue's range and of the weight.
   */
  InkColor ratio = (InkColor){ range[0], range[1], 1, 1 }
                   / ((InkColor){ max[0], max[1], range[2], one[3] + other[3] } + INK_NEARLY_BLACK);
  float value = (max[0] + max[1]) * ratio[3],
        saturation = (ratio[0] * one[3] + ratio[1] * other[3]) * ratio[3];
  InkColor mixed = value - (max[2] - hue) * (value * saturation * ratio[2]);

  return centre + (mixed - centre) * MIN ((sqrtf (squared) - threshold) * 16, 1.0f);
}

/* Two displacements, as x, y, x, y, for every FIELD_STEP-th row. */
static void
find_fields (const InkColorDistortParams *params, InkRect tile, InkScratch *scratch,
             InkPlane fields[4])
{
  int first = tile.y / FIELD_STEP, last = (ink_rect_bottom (tile) - 1) / FIELD_STEP + 1,
      wave = (int)(params->wave_size + 0.5f);

  for (int k = 0; k < 4; k++)
    {
      fields[k] = ink_plane_new_filled (
          scratch, (InkRect){ tile.x, first, tile.width, last - first + 1 }, 0);
      for (int i = first; i <= last; i++)
        {
          InkRect row = { tile.x, i * FIELD_STEP, tile.width, 1 };
          float *values = ink_plane_at (&fields[k], tile.x, i);

          ink_noise_add (params->seed * 8u + k, wave, params->stray_distance * (1 - TREMBLE), row,
                         values);
          ink_noise_add (params->seed * 8u + 4 + k, wave / 3 + 2, params->stray_distance * TREMBLE,
                         row, values);
        }
    }
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkColorDistortParams params = bounded (run->params);
  InkBlur blur = reduction_of (&params);
  InkRect around = ink_rect_grow (tile, reach_of (&params), reach_of (&params));
  InkPixels pixels = ink_source_read (
      run->input, ink_rect_grow (around, blur.radius + 1, blur.radius + 1), scratch);
  InkPlane alpha = pixels.plane[3];
  InkColor *wash = ink_scratch_take (scratch, sizeof (InkColor) * around.width * around.height);
  InkPlane shift = ink_plane_new (scratch, (InkRect){ 0, 0, tile.width, 4 }), fields[4];

  Places places[2];

  for (int k = 0; k < 2; k++)
    places[k] = (Places){ ink_scratch_take (scratch, sizeof (int) * tile.width),
                          ink_plane_at (&shift, 0, 2 * k), ink_plane_at (&shift, 0, 2 * k + 1) };
  pixels = ink_blur_with_alpha (&blur, &pixels, ink_rect_grow (around, 1, 1), scratch);
  ink_exposure_apply (ink_get_lift (run, params.lift), &pixels);
  pixels = ink_bands_apply (&pixels, params.levels, BAND_SOFTNESS, around, scratch);
  /* Written as if opaque, the colours stay weighted. */
  pixels.channels = 3;
  ink_pixels_write (&pixels, around, (float *)wash);
  find_fields (&params, tile, scratch, fields);

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      const InkColor *at = wash + (gssize)(y - around.y) * around.width + (tile.x - around.x);
      const float *own_alpha = ink_plane_at (&alpha, tile.x, y);

      for (int k = 0; k < 4; k++)
        {
          const float *above = ink_plane_at (&fields[k], tile.x, y / FIELD_STEP);
          float share = (float)(y % FIELD_STEP) / FIELD_STEP;

          ink_kernels ()->mix ((const float *[]){ above, above + fields[k].stride, above },
                               (float[]){ 1 - share, share, 0 }, ink_plane_at (&shift, 0, k),
                               tile.width);
        }
      for (int k = 0; k < 2; k++)
        split_places (places[k].u, places[k].v, places[k].index, around.width, tile.width);
      for (int i = 0; i < tile.width; i++, out += 4)
        {
          InkColor color = stray (at[i], sample (at, around.width, places[0], i),
                                  sample (at, around.width, places[1], i), params.threshold);

          color[3] = own_alpha[i];
          memcpy (out, &color, sizeof color);
        }
    }
}

static void
attend (gconstpointer data, InkAttention *attention)
{
  attention->blurring = 0.7f;
}

const InkFilter ink_color_distort = {
  .params_size = sizeof (InkColorDistortParams),
  .attend = attend,
  .list_analyses = list_analyses,
  .halo = halo,
  .draw = draw,
};
