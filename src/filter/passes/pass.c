#include "pass.h"

#include <math.h>

/* An antialiased normal fades out towards the background; half way is the silhouette. */
#define SHORTEST_NORMAL 0.5f

float
ink_pass_undo_curve (float value, InkPassCurve curve)
{
  if (curve == INK_CURVE_WAS_LINEARIZED)
    return value > 0.0031308f ? 1.055f * powf (value, 1 / 2.4f) - 0.055f : 12.92f * value;
  if (curve == INK_CURVE_WAS_ENCODED)
    return value > 0.04045f ? powf ((value + 0.055f) / 1.055f, 2.4f) : value / 12.92f;
  return value;
}

InkPlane
ink_depth_read (const InkDepthPass *given, InkRect area, InkRect rect, InkScratch *scratch)
{
  const InkDepthPass pass = *given;
  InkRect inside = ink_rect_intersect (rect, area);
  InkData data = ink_source_read_data (pass.source, inside, scratch);
  InkPlane depth = ink_plane_new_filled (scratch, rect, NAN);

  for (int y = inside.y; y < ink_rect_bottom (inside); y++)
    {
      float *out = ink_plane_at (&depth, inside.x, y);
      const float *in = ink_data_at (&data, inside.x, y);

      for (int i = 0; i < inside.width; i++, in += data.channels)
        {
          float value = ink_data_channel (&data, in, pass.channel),
                alpha = ink_data_channel (&data, in, 3);
          gboolean is_far =
              alpha == 0 || ink_is_infinitely_far (value) || (value == 0 && pass.zero_is_far);

          out[i] = is_far
                       ? INK_FAR
                       : pass.sign * (pass.curve ? ink_pass_undo_curve (value, pass.curve) : value);
        }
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

InkPixels
ink_normals_read (const InkNormalPass *given, InkRect area, InkRect rect, InkScratch *scratch)
{
  const InkNormalPass pass = *given;
  InkRect inside = ink_rect_intersect (rect, area);
  InkData data = ink_source_read_data (pass.source, inside, scratch);
  InkPixels normals = { .channels = 3 };

  for (int c = 0; c < 3; c++)
    normals.plane[c] = ink_plane_new_filled (scratch, rect, NAN);
  for (int y = inside.y; y < ink_rect_bottom (inside); y++)
    {
      const float *in = ink_data_at (&data, inside.x, y);
      gssize index = ink_plane_at (normals.plane, inside.x, y) - normals.plane[0].data;

      for (int i = 0; i < inside.width; i++, in += data.channels)
        {
          gboolean is_black = TRUE;
          float n[3];

          for (int c = 0; c < 3; c++)
            {
              n[c] = ink_data_channel (&data, in, c);
              is_black &= n[c] == 0;
              n[c] = pass.curve ? ink_pass_undo_curve (n[c], pass.curve) : n[c];
              n[c] = pass.encoding == INK_NORMAL_UNSIGNED ? 2 * n[c] - 1 : n[c];
            }
          if (pass.lacks_z)
            n[2] = sqrtf (MAX (1 - n[0] * n[0] - n[1] * n[1], 0));

          gboolean is_background = is_black || ink_data_channel (&data, in, 3) == 0;
          for (int c = 0; c < 3; c++)
            normals.plane[c].data[index + i] = is_background ? 0 : n[c];
        }
      normalise (normals.plane[0].data + index, normals.plane[1].data + index,
                 normals.plane[2].data + index, inside.width);
    }
  return normals;
}
