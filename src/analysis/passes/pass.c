#include "pass.h"

#include "portable.h"

#include <math.h>

/* An antialiased normal fades out towards the background; half way is the silhouette. */
#define SHORTEST_NORMAL 0.5f

float
ink_pass_undo_curve (float value, InkPassCurve curve)
{
  if (curve == INK_CURVE_WAS_LINEARIZED)
    return value > 0.0031308f ? 1.055f * ink_pow (value, 1 / 2.4f) - 0.055f : 12.92f * value;
  if (curve == INK_CURVE_WAS_ENCODED)
    return value > 0.04045f ? ink_pow ((value + 0.055f) / 1.055f, 2.4f) : value / 12.92f;
  return value;
}

/* Rows are taken apart first, so that each later step works on several pixels at once. */
static void
copy_channel (InkData data, const float *restrict in, int channel, float *restrict out, int n)
{
  for (gssize i = 0; i < n; i++)
    out[i] = ink_data_channel (&data, in + i * data.channels, channel);
}

static void
decode_depths (const InkDepthPass pass, float *restrict row, const float *restrict alpha, int n)
{
  for (int i = 0; i < n; i++)
    {
      float value = row[i];
      int is_far = (alpha[i] == 0) | ink_is_infinitely_far (value)
                   | ((value == 0) & (pass.zero_is_far != 0));

      value = pass.sign * (pass.curve ? ink_pass_undo_curve (value, pass.curve) : value);
      row[i] = is_far ? INK_FAR : value;
    }
}

InkPlane
ink_depth_read (const InkDepthPass *pass, InkRect area, InkRect rect, InkScratch *scratch)
{
  InkRect inside = ink_rect_intersect (rect, area);
  InkData data = ink_source_read_data (pass->source, inside, scratch);
  InkPlane depth = ink_plane_new_filled (scratch, rect, NAN);
  float *alpha = ink_scratch_take (scratch, sizeof (float) * inside.width);

  for (int y = inside.y; y < ink_rect_bottom (inside); y++)
    {
      float *row = ink_plane_at (&depth, inside.x, y);

      copy_channel (data, ink_data_at (&data, inside.x, y), pass->channel, row, inside.width);
      copy_channel (data, ink_data_at (&data, inside.x, y), 3, alpha, inside.width);
      decode_depths (*pass, row, alpha, inside.width);
    }
  return depth;
}

static void
normalise (float *restrict x, float *restrict y, float *restrict z, int n)
{
  for (int i = 0; i < n; i++)
    {
      float length = sqrtf (x[i] * x[i] + y[i] * y[i] + z[i] * z[i]);
      /* NaN unless the length is finite. */
      float scale = (float)(length >= SHORTEST_NORMAL) / (length + FLT_MIN) + length * 0;

      x[i] *= scale;
      y[i] *= scale;
      z[i] *= scale;
    }
}

static void
decode_normals (const InkNormalPass pass, float *const rows[3], float *restrict alpha, int n)
{
  float *x = rows[0], *y = rows[1], *z = rows[2];

  for (int i = 0; i < n; i++)
    alpha[i] = ((x[i] == 0) & (y[i] == 0) & (z[i] == 0)) ? 0 : alpha[i];
  for (int c = 0; c < 3; c++)
    {
      for (int i = 0; pass.curve && i < n; i++)
        rows[c][i] = ink_pass_undo_curve (rows[c][i], pass.curve);
      for (int i = 0; pass.encoding == INK_NORMAL_UNSIGNED && i < n; i++)
        rows[c][i] = 2 * rows[c][i] - 1;
    }
  for (int i = 0; pass.lacks_z && i < n; i++)
    z[i] = sqrtf (MAX (1 - x[i] * x[i] - y[i] * y[i], 0));
  for (int c = 0; c < 3; c++)
    for (int i = 0; i < n; i++)
      rows[c][i] = alpha[i] == 0 ? 0 : rows[c][i];
  if (!pass.keeps_length)
    normalise (x, y, z, n);
}

InkPixels
ink_normals_read (const InkNormalPass *pass, InkRect area, InkRect rect, InkScratch *scratch)
{
  InkRect inside = ink_rect_intersect (rect, area);
  InkData data = ink_source_read_data (pass->source, inside, scratch);
  InkPixels normals = { .channels = 3 };
  float *alpha = ink_scratch_take (scratch, sizeof (float) * inside.width);

  for (int c = 0; c < 3; c++)
    normals.plane[c] = ink_plane_new_filled (scratch, rect, NAN);
  for (int y = inside.y; y < ink_rect_bottom (inside); y++)
    {
      const float *in = ink_data_at (&data, inside.x, y);
      float *rows[3];

      for (int c = 0; c < 3; c++)
        {
          rows[c] = ink_plane_at (&normals.plane[c], inside.x, y);
          copy_channel (data, in, c, rows[c], inside.width);
        }
      copy_channel (data, in, 3, alpha, inside.width);
      decode_normals (*pass, rows, alpha, inside.width);
    }
  return normals;
}
