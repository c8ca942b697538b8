#include "depth-normals.h"

#include <math.h>

/* The largest error in a slope that rounding may cause, where 1 is 45°. */
#define SLOPE_NOISE 0.25f

/* The slope on whichever side the surface goes straight on. On a face too narrow for that, the
 * steeper one, which at least is not its neighbours'. */
static inline float
calmer_slope (const float *at, gssize next, float allowed, gboolean is_fine)
{
  float before = at[0] - at[-next], after = at[next] - at[0];
  float bend_before = fabsf (before - (at[-next] - at[-2 * next])),
        bend_after = fabsf (at[2 * next] - at[next] - after);
  gboolean use_before = bend_before < bend_after || isnan (bend_after);
  float slope = use_before ? before : after;

  if ((use_before ? bend_before : bend_after) <= allowed + 0.5f * fabsf (slope))
    return slope;
  return is_fine ? fabsf (before) > fabsf (after) && fabsf (before) < INK_FAR / 2 ? before : after
                 : NAN;
}

InkPixels
ink_normals_from_depth (const InkDepthPass *given, const InkPlane *depth, InkRect rect,
                        InkScratch *scratch)
{
  const InkDepthPass pass = *given;
  InkPixels normals = { .channels = 3 };

  for (int c = 0; c < 3; c++)
    normals.plane[c] = ink_plane_new_filled (scratch, rect, NAN);
  for (int y = 0; y < rect.height; y++)
    {
      const float *at = ink_plane_at (depth, rect.x, rect.y + y);

      for (gssize i = y * normals.plane[0].stride, end = i + rect.width; i < end; i++, at++)
        {
          float pixel = pass.pixel_size * ink_depth_scale (&pass, *at),
                rounding = ink_depth_step (&pass, *at);
          /* A coarse pass needs a longer run to show a slope. */
          float needed = 1 + rounding / (SLOPE_NOISE * pixel);

          if (!(*at < INK_FAR && needed < INK_DEPTH_NORMALS_HALO / 2.0f + 1))
            continue;
          int run = (int)needed;
          float z = pixel * (float)run, allowed = 0.3f * z + 2 * rounding;
          float gx = calmer_slope (at, run, allowed, run == 1) / z,
                gy = calmer_slope (at, run * depth->stride, allowed, run == 1) / z;
          float scale = 1 / sqrtf (gx * gx + gy * gy + 1);

          normals.plane[0].data[i] = gx * scale;
          normals.plane[1].data[i] = gy * scale;
          normals.plane[2].data[i] = scale;
        }
    }
  return normals;
}
