/* Foam where two depth passes of one view nearly meet. */
#include "intersection.h"

#include "passes/pass.h"

#include <glib/gi18n-lib.h>

static gboolean
is_hit (const InkData *pass, const float *pixel)
{
  return !ink_is_infinitely_far (*pixel) && ink_data_channel (pass, pixel, 3) != 0;
}

static float
foam (const InkIntersectionParams *params, float surface, float scene)
{
  float spare = params->distance - fabsf (surface - scene),
        soft = params->softness * params->distance;

  /* Where both are 0 or 1, neither pass shows anything. */
  if (!(spare >= 0) || (surface == scene && (scene == 0 || scene == 1)))
    return 0;
  if (spare >= soft)
    return 1;
  return spare / soft * spare / soft * (3 - 2 * spare / soft);
}

static void
draw (const InkRun *run, InkRect tile, InkScratch *scratch, float *out)
{
  const InkIntersectionParams *params = run->params;
  InkPlane coverage = ink_plane_new_filled (scratch, tile, 0);
  InkRect shared = ink_rect_intersect (tile, run->shared);

  if (!run->aux[INK_AUX_SURFACE] || !run->aux[INK_AUX_SCENE])
    ink_job_fail (run->job, G_IO_ERROR_INVALID_ARGUMENT,
                  _ ("Two depth passes are needed. Render the surface alone and the scene without "
                     "it, and choose both layers."));
  else if (!ink_rect_is_empty (shared))
    {
      InkData surface = ink_source_read_data (run->aux[INK_AUX_SURFACE], shared, scratch),
              scene = ink_source_read_data (run->aux[INK_AUX_SCENE], shared, scratch);

      for (int y = shared.y; y < ink_rect_bottom (shared); y++)
        for (int x = shared.x; x < ink_rect_right (shared); x++)
          {
            const float *one = ink_data_at (&surface, x, y), *other = ink_data_at (&scene, x, y);

            if (is_hit (&surface, one) && is_hit (&scene, other))
              *ink_plane_at (&coverage, x, y) = foam (params, *one, *other);
          }
    }
  ink_style_paint (&params->style, run, &coverage, NULL, scratch, out);
}

const InkFilter ink_intersection = {
  .params_size = sizeof (InkIntersectionParams),
  .makes_alpha = ink_style_makes_alpha,
  .is_grey = ink_style_is_grey,
  .draw = draw,
};
