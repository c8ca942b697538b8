#include "color.h"

#include <math.h>

static gboolean
is_unit (const float *rgb, float factor, float shift)
{
  float squares = 0;

  for (int c = 0; c < 3; c++)
    squares += (factor * rgb[c] + shift) * (factor * rgb[c] + shift);
  return fabsf (squares - 1) < 0.05f;
}

/* Normals with their depth in alpha are no colours. */
static gboolean
is_packed (GeglBuffer *pixels)
{
  GeglBufferIterator *tiles =
      gegl_buffer_iterator_new (pixels, NULL, 0, NULL, GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);
  gsize partial = 0, normals = 0;

  while (gegl_buffer_iterator_next (tiles))
    for (const float *at = tiles->items[0].data, *end = at + (gsize)4 * tiles->length; at < end;
         at += 4)
      if (at[3] != 0 && at[3] != 1)
        {
          partial++;
          normals += is_unit (at, 1, 0) || is_unit (at, 2, -1);
        }
  return normals > 0.8 * (double)partial;
}

void
ink_exr_straighten (GeglBuffer *pixels)
{
  if (!babl_format_has_alpha (gegl_buffer_get_format (pixels)) || is_packed (pixels))
    return;

  GeglBufferIterator *tiles =
      gegl_buffer_iterator_new (pixels, NULL, 0, NULL, GEGL_ACCESS_READWRITE, GEGL_ABYSS_NONE, 1);
  while (gegl_buffer_iterator_next (tiles))
    for (float *at = tiles->items[0].data, *end = at + (gsize)4 * tiles->length; at < end; at += 4)
      for (int c = 0; c < 3 && at[3] > 1e-6f && at[3] < 1; c++)
        at[c] /= at[3];
}

GimpColorProfile *
ink_exr_profile (const InkExrFile *file)
{
  static const double srgb[8] = { 0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329 };
  const double *c = file->chromaticities;
  double difference = 0;
  int size;

  for (int i = 0; i < 8; i++)
    difference += fabs (c[i] - srgb[i]);
  if (!(difference > 0.002 && difference < 10 && fabs (c[1] * c[3] * c[5] * c[7]) > 1e-6
        && fabs ((c[2] - c[0]) * (c[5] - c[1]) - (c[4] - c[0]) * (c[3] - c[1])) > 1e-3))
    return NULL;

  const Babl *linear = babl_trc ("linear"), *space = babl_space_from_chromaticities (
                                                NULL, c[6], c[7], c[0], c[1], c[2], c[3], c[4],
                                                c[5], linear, linear, linear, BABL_SPACE_FLAG_NONE);
  const char *icc = space ? babl_space_get_icc (space, &size) : NULL;
  return icc ? gimp_color_profile_new_from_icc_profile ((const guint8 *)icc, size, NULL) : NULL;
}
