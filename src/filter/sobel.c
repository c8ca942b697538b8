/* Edges from a 3×3 derivative, scaled so that a step's strength is its height. */
#include "sobel.h"

#include "bilateral-blur.h"
#include "portable.h"
#include "tensor.h"

#include <math.h>

static int
halo (gconstpointer params)
{
  return 1 + ink_denoised_halo (((const InkSobelParams *)params)->denoise);
}

/* The edges of `colors` planes and alpha together, after the response curve. */
static InkTensor
find_edges (const InkSobelParams *params, const InkPixels *pixels, const InkPlane *color,
            int colors, InkRect tile, InkScratch *scratch)
{
  static const float side[] = {
    [INK_SOBEL_SOBEL] = 1 / 4.0f, [INK_SOBEL_SCHARR] = 3 / 16.0f, [INK_SOBEL_PREWITT] = 1 / 3.0f
  };
  InkDerivative derivative = {
    .channels = colors + (pixels->channels == 4),
    .side = side[params->kernel],
    .middle = 1 - 2 * side[params->kernel],
    .x_gain = params->direction == INK_SOBEL_VERTICAL ? 0 : params->gain,
    .y_gain = params->direction == INK_SOBEL_HORIZONTAL ? 0 : params->gain,
  };
  InkPlane planes[4];

  for (int c = 0; c <= colors; c++)
    {
      planes[c] = c < colors ? color[c] : pixels->plane[3];
      derivative.weight[c] = c < colors ? 1 / sqrtf ((float)colors) : 1;
    }
  InkTensor edges = ink_tensor_new (derivative, planes, tile, scratch);

  ink_response_apply (&params->response, &edges.magnitude);
  return edges;
}

/* Half a turn of the edge is a whole turn of hue, from red for an upright edge. */
static void
tint_by_direction (const InkTensor *edges, InkPlane tint[3], InkScratch *scratch)
{
  InkRect tile = edges->magnitude.rect;

  for (int c = 0; c < 3; c++)
    tint[c] = ink_plane_new (scratch, tile);
  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    for (int x = tile.x; x < ink_rect_right (tile); x++)
      {
        InkTensorRow at = ink_tensor_row (edges, x, y);
        float sixths = ink_atan2 (*at.sin2, *at.cos2) * (float)(3 / G_PI);

        for (int c = 0; c < 3; c++)
          {
            float away = fabsf (sixths - 2.0f * (float)c);

            away = MIN (away, fabsf (6 - away));
            *ink_plane_at (&tint[c], x, y) = CLAMP (2 - away, 0.0f, 1.0f);
          }
      }
}

/* Turns three coverages into one, and the colour that paints each channel by its own. */
static InkPlane
tint_by_channel (const InkStyle *style, const InkPlane tint[3], InkScratch *scratch)
{
  InkPlane coverage = ink_plane_new (scratch, tint[0].rect);
  gboolean on_black = style->mode == INK_STYLE_WHITE_ON_BLACK;

  for (int y = 0; y < coverage.rect.height; y++)
    for (gssize i = y * coverage.stride, end = i + coverage.rect.width; i < end; i++)
      {
        float own[3], strongest = 0;

        for (int c = 0; c < 3; c++)
          {
            own[c] = MIN (tint[c].data[i], 1.0f);
            strongest = MAX (strongest, own[c]);
          }
        for (int c = 0; c < 3; c++)
          {
            float share = strongest > 0 ? own[c] / strongest : 1;

            tint[c].data[i] = on_black ? share : 1 + (style->ink[c] - 1) * share;
          }
        coverage.data[i] = strongest;
      }
  return coverage;
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkSobelParams *params = run->params;
  InkPixels pixels = ink_denoised_read (params->denoise, run->job, run->input,
                                        ink_rect_grow (tile, 1, 1), scratch);
  InkPlane tint[3];

  if (params->source == INK_SOBEL_PER_CHANNEL)
    {
      for (int c = 0; c < 3; c++)
        tint[c] = find_edges (params, &pixels, &pixels.plane[c], 1, tile, scratch).magnitude;
      InkPlane coverage = tint_by_channel (&params->style, tint, scratch);

      ink_style_paint (&params->style, run, &coverage, tint, scratch, out);
      return;
    }

  InkTensor edges;
  if (params->source == INK_SOBEL_LUMINANCE)
    {
      InkPlane luminance = ink_pixels_mix (&pixels, ink_luma, scratch);

      edges = find_edges (params, &pixels, &luminance, 1, tile, scratch);
    }
  else
    edges = find_edges (params, &pixels, pixels.plane, 3, tile, scratch);
  if (params->direction_as_hue)
    tint_by_direction (&edges, tint, scratch);
  ink_style_paint (&params->style, run, &edges.magnitude, params->direction_as_hue ? tint : NULL,
                   scratch, out);
}

static gboolean
is_grey (gconstpointer data)
{
  const InkSobelParams *params = data;

  return params->source != INK_SOBEL_PER_CHANNEL && !params->direction_as_hue
         && ink_style_is_grey (params);
}

const InkFilter ink_sobel = {
  .params_size = sizeof (InkSobelParams),
  .halo = halo,
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = is_grey,
  .draw = draw,
};
