/* Layers of strokes whose ink covers as much of the paper as the tone is dark. */
#include "hatch.h"

#include "blur.h"
#include "exposure.h"
#include "noise.h"
#include "portable.h"

#include <math.h>
#include <string.h>

/* In degrees. No three are evenly apart, where they would lock into a pattern with other coverage.
 */
static const float layer_angles[INK_MAX_HATCH_LAYERS] = { 0, 74, 131, 29, 103, 158 };

static InkBlur
tone_blur (const InkHatchParams *params)
{
  return ink_blur_new (params->pattern == INK_PATTERN_DITHER ? params->style.nib.width / 3
                                                             : params->spacing / 6);
}

static InkBlur
form_blur (const InkHatchParams *params)
{
  return ink_blur_new (params->bend > 0 ? 3 * params->scale + params->spacing : 0);
}

/* Skin is lifted too, or a dark face would drown in ink. */
static InkExposureSettings
exposure_settings (const InkRun *run)
{
  return (InkExposureSettings){ .lift = ((const InkHatchParams *)run->params)->lift };
}

static void
list_analyses (const InkRun *run, InkNeeds *needs)
{
  if (exposure_settings (run).lift > 0)
    ink_need_exposure (needs, exposure_settings (run));
}

static int
halo (gconstpointer params)
{
  return MAX (tone_blur (params).radius, form_blur (params).radius);
}

/* From 0 for white or clear to 1 for black. */
static InkPlane
read_darkness (const InkRun *run, InkRect rect, InkScratch *scratch)
{
  InkPixels pixels = ink_source_read (run->input, rect, scratch);
  InkPlane darkness = ink_pixels_mix (&pixels, ink_luma, scratch);

  ink_exposure_apply_to_tones (
      exposure_settings (run).lift > 0 ? ink_get_exposure (run, exposure_settings (run)) : NULL,
      &darkness, &pixels.plane[3]);
  for (int y = 0; y < rect.height; y++)
    for (gssize i = y * darkness.stride, end = i + rect.width; i < end; i++)
      darkness.data[i] = MIN (MAX (pixels.plane[3].data[i] - darkness.data[i], 0.0f), 1.0f);
  return darkness;
}

/* Each layer takes a share of the paper that is still to go. Its strokes grow to their width
 * before the next one starts; in the darkest tones all swell together. */
static void
take_share (const InkHatchParams *params, int layer, float *restrict paper, float *restrict share,
            int n)
{
  float full = 1 - MIN (params->style.nib.width / params->spacing, 0.9f);
  float by_the_rest = ink_pow (full, (float)(params->layers - layer));
  float swelling = layer == params->layers - 1 ? 1 : 1 / (float)(params->layers - layer);

  for (int i = 0; i < n; i++)
    {
      float beyond = MAX (1 - paper[i] / by_the_rest, 0),
            left = MAX (paper[i], full * (1 - swelling * beyond));

      share[i] = 1 - left;
      paper[i] = MIN (paper[i] / MAX (left, 1e-6f), 1.0f);
    }
}

/* `shift` moves the strokes sideways, in pixels. */
static void
add_layer (const InkHatchParams *params, int layer, InkRect row, const float *restrict shift,
           const float *restrict share, float *restrict coverage)
{
  gboolean is_smooth = params->style.nib.antialias;
  double angle = (params->angle + layer_angles[layer]) * G_PI / 180;
  float spacing = params->spacing, per_spacing = 1 / spacing, across = (float)sin (angle),
        start = (float)fmod (row.y * cos (angle), spacing);

  for (int i = 0; i < row.width; i++)
    {
      float place = ((float)(row.x + i) * across + start + shift[i]) * per_spacing,
            part = fabsf (place - (float)(int)place);
      float near = MIN (part, 1 - part) * spacing, half = share[i] * spacing / 2;
      /* What the nearest stroke, and the one on the other side, cover of a pixel. */
      float ink = MAX (MIN (near + 0.5f, half) - MAX (near - 0.5f, -half), 0)
                  + MAX (near + 0.5f - spacing + half, 0);

      ink = is_smooth ? ink : near < half || share[i] >= 1 ? 1.0f : 0.0f;
      coverage[i] += (1 - coverage[i]) * ink;
    }
}

static gboolean
needs_ink (const float *paper, int n)
{
  int inked = 0;

  for (int i = 0; i < n; i++)
    inked += paper[i] < 1;
  return inked > 0;
}

static void
hatch_row (const InkHatchParams *params, InkRect row, float *paper, const float *form,
           float *const spare[2], float *coverage)
{
  float *share = spare[0], *shift = spare[1], waver = params->waver * params->spacing,
        bend = params->bend * params->spacing * 4;

  for (int layer = 0; layer < params->layers && needs_ink (paper, row.width); layer++)
    {
      for (int i = 0; i < row.width; i++)
        shift[i] = form[i] * bend;
      ink_noise_add (params->seed * 16u + layer, (int)(9 * params->spacing), waver, row, shift);
      ink_noise_add (params->seed * 16u + 8 + layer, (int)(2.3f * params->spacing), 0.3f * waver,
                     row, shift);
      take_share (params, layer, paper, share, row.width);
      add_layer (params, layer, row, shift, share, coverage);
    }
}

/* Bayer's 8×8 order. */
static void
dither_row (const InkHatchParams *params, InkRect row, const float *paper, float *coverage)
{
  int dot = MAX ((int)(params->style.nib.width + 0.5f), 1), y = row.y / dot;

  for (int i = 0; i < row.width; i++)
    {
      int mixed = (row.x + i) / dot ^ y, rank = 0;

      for (int bit = 0; bit < 3; bit++)
        rank = rank << 2 | (mixed >> bit & 1) << 1 | (y >> bit & 1);
      coverage[i] = paper[i] < ((float)rank + 0.5f) / 64 ? 1.0f : 0.0f;
    }
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkHatchParams *params = run->params;
  InkBlur fine = tone_blur (params), coarse = form_blur (params);
  InkPlane darkness =
      read_darkness (run, ink_rect_grow (tile, halo (run->params), halo (run->params)), scratch);
  InkPlane tone = ink_blur_apply (&fine, &darkness, tile, scratch),
           form = ink_blur_apply (&coarse, &darkness, tile, scratch);
  InkPlane coverage = ink_plane_new_filled (scratch, tile, 0);
  float *const spare[2] = { ink_scratch_row (scratch, tile.width),
                            ink_scratch_row (scratch, tile.width) };
  float onset = 1 - params->lightest, gain = params->coverage / params->lightest;

  for (int y = tile.y; y < ink_rect_bottom (tile); y++)
    {
      InkRect row = { tile.x, y, tile.width, 1 };
      float *paper = ink_plane_at (&tone, tile.x, y);

      for (int i = 0; i < tile.width; i++)
        paper[i] = MIN (MAX (1 - (paper[i] - onset) * gain, 0.0f), 1.0f);
      if (params->pattern == INK_PATTERN_DITHER)
        dither_row (params, row, paper, ink_plane_at (&coverage, tile.x, y));
      else
        hatch_row (params, row, paper, ink_plane_at (&form, tile.x, y), spare,
                   ink_plane_at (&coverage, tile.x, y));
    }
  ink_style_paint (&params->style, run, &coverage, NULL, scratch, out);
}

static void
list_plates (const InkRun *run, InkPlates *plates)
{
  ink_style_list_paper (run, plates);
  ink_plates_add (plates, INK_PLATE_HATCHING);
}

const InkFilter ink_hatch = {
  .params_size = sizeof (InkHatchParams),
  .attend = ink_attend_with_ink,
  .list_analyses = list_analyses,
  .halo = halo,
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = ink_style_is_grey,
  .draw = draw,
  .list_plates = list_plates,
};
