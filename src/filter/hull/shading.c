#include "shading.h"

#include <string.h>

float
ink_shading_reach (const InkHullParams *params)
{
  if (params->shading == INK_SHADING_STICKER || params->shading == INK_SHADING_MASK)
    return 0;
  if (params->shading == INK_SHADING_CONTOURS)
    return (float)(params->rings - 1) * params->spacing + params->thickness / 2;
  return params->thickness;
}

/* How much of a pixel lies below a level. */
static inline float
below (float level, float distance)
{
  return CLAMP (level - distance + 0.5f, 0.0f, 1.0f);
}

/* Turns distances into the share of the first colour. */
static void
shares_of_row (const InkHullParams *params, float *row, int width)
{
  float thickness = params->thickness, spacing = params->spacing, rings = (float)params->rings;
  float outer = params->side == INK_SIDE_INSIDE ? 0 : 1,
        inner = params->side == INK_SIDE_OUTSIDE ? 0 : -1;

  if (params->shading == INK_SHADING_BAND)
    for (int i = 0; i < width; i++)
      row[i] = below (outer * thickness, row[i]) - below (inner * thickness, row[i]);
  else if (params->shading == INK_SHADING_GRADIENT)
    for (int i = 0; i < width; i++)
      {
        float t = MAX (1 - fabsf (row[i]) / thickness, 0), inside = below (0, row[i]);

        row[i] = t * t * (3 - 2 * t) * (outer * (1 - inside) - inner * inside);
      }
  else if (params->shading == INK_SHADING_CONTOURS)
    for (int i = 0; i < width; i++)
      {
        float ring = CLAMP (row[i] / spacing, inner * (rings - 1), outer * (rings - 1));
        float level = spacing * (float)(int)(ring + (ring < 0 ? -0.5f : 0.5f));

        row[i] = below (level + thickness / 2, row[i]) - below (level - thickness / 2, row[i]);
      }
  else
    for (int i = 0; i < width; i++)
      row[i] = below (0, row[i]);
}

/* A mix of two colours, weighted by their alphas. */
static inline InkColor
mix (InkColor first, InkColor second, float share)
{
  if (share <= 0 || share >= 1)
    return share <= 0 ? second : first;

  float of_first = share * first[3], alpha = of_first + (1 - share) * second[3];
  InkColor mixed = { 0, 0, 0, alpha };

  for (int c = 0; c < 3 && alpha > 0; c++)
    mixed[c] = second[c] + (first[c] - second[c]) * (of_first / alpha);
  return mixed;
}

static void
paint_sticker (const InkHullParams *params, float share, gboolean picture_is_opaque, float *pixel)
{
  InkColor paper = mix (params->sticker_color, params->background, share), picture;

  memcpy (&picture, pixel, sizeof picture);
  /* Nothing shows behind an opaque picture, so it is cut out. */
  if (picture_is_opaque && params->keep_picture && picture[3] > 0)
    paper = mix (picture, params->background, share);
  else
    ink_lay_over ((float *)&paper, picture, picture[3]);
  memcpy (pixel, &paper, sizeof paper);
}

void
ink_shade (const InkHullParams *given, const InkPlane *distance, gboolean picture_is_opaque,
           float *out)
{
  const InkHullParams params = *given;

  for (int y = 0; y < distance->rect.height; y++)
    {
      float *share = distance->data + y * distance->stride;

      shares_of_row (&params, share, distance->rect.width);
      if (ink_shading_is_only_near (&params))
        {
          ink_lay_over_row (out, params.ink, share, distance->rect.width);
          out += (gssize)4 * distance->rect.width;
          continue;
        }
      for (int i = 0; i < distance->rect.width; i++, out += 4)
        if (params.shading == INK_SHADING_MASK)
          memcpy (out, (float[]){ share[i], share[i], share[i], 1 }, sizeof (InkColor));
        else if (params.shading == INK_SHADING_STICKER)
          paint_sticker (&params, share[i], picture_is_opaque, out);
        else if (share[i] > 0 || params.background[3] > 0)
          {
            InkColor color = mix (params.ink, params.background, share[i]);

            ink_lay_over (out, color, color[3]);
          }
    }
}
